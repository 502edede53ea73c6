package dev.nodgate.api;

import java.time.Instant;

/** A Slack user who acts as an operator. While it has {@code lapsed}, their clicks do not count. */
public record SlackUserView(
        String workspace,
        String slackUser,
        String operator,
        String mappedBy,
        Instant mappedAt,
        Instant lastSignedIn,
        boolean lapsed) {}
