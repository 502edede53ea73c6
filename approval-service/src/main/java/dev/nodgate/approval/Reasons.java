package dev.nodgate.approval;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.call.Body;

/** An operator's reason for a decision. */
public final class Reasons {
    private static final int MAX_LENGTH = 10_000;

    private Reasons() {}

    public static String in(Body body) {
        String reason = requireNonNullElse(body.text("reason"), "");
        if (reason.length() > MAX_LENGTH)
            throw Problem.invalid("\"reason\" is longer than " + MAX_LENGTH + " characters.");
        return reason;
    }
}
