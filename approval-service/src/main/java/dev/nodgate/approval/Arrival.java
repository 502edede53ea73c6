package dev.nodgate.approval;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.events.Ids;
import dev.nodgate.kit.http.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** An agent hears "pending" a moment before its request or plan arrives here, and may hand the id on at once. */
public final class Arrival {
    private static final Duration LATEST = Duration.ofSeconds(3);
    private static final Duration CHECK = Duration.ofMillis(5);

    private Arrival() {}

    public static <T> T await(UUID id, String noun, Supplier<Optional<T>> find) {
        Instant giveUpAt = Comparators.min(Ids.timeOf(id), Instant.now()).plus(LATEST);
        Optional<T> found = find.get();
        for (int attempt = 1; found.isEmpty() && Instant.now().isBefore(giveUpAt); attempt++) {
            Uninterruptibles.sleepUninterruptibly(CHECK.multipliedBy(attempt));
            found = find.get();
        }
        return found.orElseThrow(
                () -> Problem.notFound("No " + noun + " has this id. Each is kept for a week after it ends."));
    }
}
