package dev.nodgate.client;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the gate said about an action. Only {@code proceed} means run it.
 *
 * @param message a sentence meant for the model
 * @param editedParams as JSON, if the approver changed them
 */
public record Answer(
        UUID id,
        String status,
        boolean proceed,
        String message,
        @Nullable String rule,
        @Nullable String paramsHash,
        @Nullable String expiresAt,
        @Nullable String decidedBy,
        @Nullable String decisionReason,
        @Nullable String editedParams) {}
