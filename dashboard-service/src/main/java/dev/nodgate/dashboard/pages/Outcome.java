package dev.nodgate.dashboard.pages;

import com.google.common.base.Ascii;

/** An outcome as pages show it: a word and a sign as well as a colour. */
public record Outcome(String word) {
    public String label() {
        return word.isEmpty()
                ? ""
                : Ascii.toUpperCase(word.substring(0, 1)) + word.substring(1).replace('_', ' ');
    }

    public String tone() {
        return switch (word) {
            case "allowed", "approved", "claimed", "succeeded", "sent", "digested", "live", "active", "on" -> "good";
            case "blocked",
                    "denied",
                    "revoked",
                    "failed",
                    "payload_changed",
                    "already_claimed",
                    "not_approved",
                    "frozen" -> "bad";
            case "reverted" -> "reverted";
            case "pending", "stale", "retrying" -> "waiting";
            default -> "plain";
        };
    }
}
