package dev.nodgate.notify.delivery;

import dev.nodgate.api.Destinations;
import dev.nodgate.notify.subjects.Subject;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends by some of the media. Whatever it throws counts as a failure that may pass. */
public interface Courier {
    Duration TIMEOUT = Duration.ofSeconds(15);
    String TEST_TEXT = "This is a test message from Nodgate. Requests will arrive here.";

    /** Those that are set up. */
    Set<Medium> media();

    /** Where a request goes that no route matches, and a test message. */
    List<Lane> defaultLanes();

    List<Destinations.Destination> describe();

    Attempt send(Notice notice, @Nullable Subject subject) throws Exception;

    /** One message about many, for a burst. */
    interface OfDigests extends Courier {
        int digestSize();

        Attempt sendDigest(Lane lane, List<Subject> subjects) throws Exception;
    }
}
