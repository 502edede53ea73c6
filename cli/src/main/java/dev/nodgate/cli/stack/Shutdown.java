package dev.nodgate.cli.stack;

import dev.nodgate.cli.Failure;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Stops parts by their pid files, so it works as well on those that a killed supervisor left behind. */
public final class Shutdown {
    private static final Duration GRACE = Duration.ofSeconds(10);

    private Shutdown() {}

    /** Returns whether anything was running. */
    public static boolean stopParts(DataDir data) {
        boolean any =
                Arrays.stream(Part.values()).anyMatch(part -> part.process(data).isPresent());
        stop(data, Part.services());
        boolean hadDatabase = Part.POSTGRES.process(data).isPresent();
        stop(data, List.of(Part.KAFKA, Part.POSTGRES));
        if (hadDatabase) new RestoreMark(data).noteStop();
        return any;
    }

    private static void stop(DataDir data, List<Part> parts) {
        BooleanSupplier gone =
                () -> parts.stream().allMatch(part -> part.process(data).isEmpty());
        for (Part part : parts) part.process(data).ifPresent(process -> askToStop(part, process));
        if (!Poll.until(gone, GRACE)) {
            for (Part part : parts) part.process(data).ifPresent(ProcessHandle::destroyForcibly);
            if (!Poll.until(gone, GRACE)) throw new Failure("some of " + parts + " would not stop");
        }
        for (Part part : parts) data.pidFile(part.word()).toFile().delete();
    }

    private static void askToStop(Part part, ProcessHandle process) {
        if (part != Part.POSTGRES) {
            process.destroy();
            return;
        }
        try {
            // On SIGTERM, the only polite signal that the JDK sends, it would wait for every client to leave.
            new ProcessBuilder("sh", "-c", "kill -INT " + process.pid()).start();
        } catch (IOException e) {
            process.destroy();
        }
    }
}
