package dev.nodgate.approval;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.call.Body;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** How long something that an operator issues lasts: a number of hours or minutes, or until {@code expires_at}. */
public record Lifetime(@Nullable Instant statedEnd, Duration length, Duration longest) {
    public static Lifetime in(Body body, String field, ChronoUnit unit, Duration usual, Duration longest) {
        String stated = body.text("expires_at");
        if (stated != null && body.has(field))
            throw Problem.invalid("Give \"expires_at\" or \"" + field + "\", not both.");
        Duration one = unit.getDuration();
        long count = Params.number(field, body.number(field), 1, longest.dividedBy(one), usual.dividedBy(one));
        return new Lifetime(
                stated == null ? null : Params.time("expires_at", stated), one.multipliedBy(count), longest);
    }

    public Instant endFrom(Instant now) {
        Instant end = requireNonNullElse(statedEnd, now.plus(length));
        if (end.isAfter(now) && !end.isAfter(now.plus(longest))) return end;
        throw Problem.invalid("\"expires_at\" must be within the next "
                + (longest.toDays() > 1 ? longest.toDays() + " days." : longest.toHours() + " hours."));
    }
}
