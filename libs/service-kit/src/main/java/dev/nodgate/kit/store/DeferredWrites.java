package dev.nodgate.kit.store;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Writes that wait, in order, so that a run of one statement costs one round trip. */
final class DeferredWrites {
    private record Run(String statement, List<@Nullable Object[]> rows) {}

    private final ArrayDeque<Run> runs = new ArrayDeque<>();

    void add(String statement, @Nullable Object[] arguments) {
        if (runs.isEmpty() || !runs.getLast().statement().equals(statement))
            runs.add(new Run(statement, new ArrayList<>()));
        runs.getLast().rows().add(arguments);
    }

    void send(Handle sql) {
        while (!runs.isEmpty()) {
            Run run = runs.removeFirst();
            if (Arrays.stream(Plain.batch(sql, run.statement(), run.rows())).anyMatch(changed -> changed != 1))
                throw new IllegalStateException("A row was not as it had been read: " + run.statement());
        }
    }
}
