package dev.nodgate.gate.actions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.events.Grant;
import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.gate.waiting.Waiters;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an agent hears about an action. Only {@code proceed} means run it.
 *
 * @param params the approver's edit, which alone can be claimed
 * @param suggestedParams what an approver who denied it would rather see
 * @param warnings conditions that could not be evaluated, and fields that were ignored
 */
public record Answer(
        UUID id,
        String agent,
        Status status,
        boolean proceed,
        Tier tier,
        String rule,
        String paramsHash,
        @Nullable Instant expiresAt,
        @Nullable String decidedBy,
        @Nullable Instant decidedAt,
        @Nullable String decisionReason,
        @Nullable Json params,
        @Nullable Json suggestedParams,
        @Nullable UUID grantId,
        String message,
        @Nullable List<String> warnings,
        @Nullable Boolean replayed)
        implements Waiters.Awaited {

    /** For a call that is allowed or blocked without people. */
    public static Answer automatic(UUID id, String agent, Status status, Grounding why) {
        boolean proceed = status == Status.ALLOWED;
        String message = proceed
                ? "Allowed. Go ahead."
                : "Blocked by rule " + why.rule() + ". Do not run it, and do not retry it unchanged.";
        return new Answer(
                id,
                agent,
                status,
                proceed,
                why.tier(),
                why.rule(),
                why.paramsHash(),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                why.explain(message),
                why.warnings(),
                null);
    }

    public static Answer granted(UUID id, String agent, Grant grant, Grounding why) {
        String message = "Allowed by a standing grant from " + grant.issuedBy() + ". Go ahead.";
        return new Answer(
                id,
                agent,
                Status.ALLOWED,
                true,
                why.tier(),
                why.rule(),
                why.paramsHash(),
                null,
                grant.issuedBy(),
                grant.issuedAt(),
                null,
                null,
                null,
                grant.id(),
                message,
                why.warnings(),
                null);
    }

    public static Answer about(Action action) {
        return about(action, false, messageFor(action));
    }

    static Answer claimed(Action action) {
        return about(action, true, "Claimed. Run it now, once.");
    }

    private static Answer about(Action action, boolean proceed, String message) {
        Grounding why = action.why();
        Action.Decision decision = action.decision();
        Json params = decision == null ? null : decision.params();
        boolean denied = action.status() == Status.DENIED;
        return new Answer(
                action.id(),
                action.agent(),
                action.status(),
                proceed,
                why.tier(),
                why.rule(),
                why.paramsHash(),
                action.expiresAt(),
                decision == null ? null : decision.by(),
                decision == null ? null : decision.at(),
                decision == null ? null : decision.reason(),
                denied ? null : params,
                denied ? params : null,
                null,
                message,
                why.warnings(),
                null);
    }

    static String messageFor(Action action) {
        String path = "/v1/actions/" + action.id();
        Action.Decision decision = action.decision();
        String by = decision == null ? "" : " by " + decision.by();
        String reason = decision == null || decision.reason().isEmpty() ? "" : " Their reason: " + decision.reason();
        Json params = decision == null ? null : decision.params();
        String suggestion = params == null
                ? ""
                : " They suggest asking again with these params: " + new String(Wire.bytes(params), UTF_8);
        return switch (action.status()) {
            case PENDING ->
                action.why()
                        .explain("A person must approve this. Do not run it yet; wait with GET " + path + "?wait=60.");
            case APPROVED ->
                "Approved" + by + (params == null ? "" : " with edited params, which alone may run")
                        + ". Do not run it yet; first claim it with POST " + path + "/claim.";
            case CLAIMED, ALLOWED -> "This approval has been used. Do not run it again.";
            case DENIED -> "Denied" + by + ". Do not run it, and do not retry it unchanged." + suggestion + reason;
            case EXPIRED ->
                (decision == null ? "Nobody approved this in time." : "The approval was not claimed in time.")
                        + " Do not run it.";
            case WITHDRAWN -> "This request was withdrawn. Do not run it.";
            case BLOCKED ->
                "The approval is void: the call changed, or a freeze or policy now blocks it. Do not run it.";
        };
    }

    public Answer asReplay() {
        return replay(proceed, message);
    }

    public Answer asStaleReplay() {
        return proceed ? withoutProceed("This call got its go-ahead over a minute ago.") : asReplay();
    }

    public Answer withoutProceed(String cause) {
        return replay(false, cause + " Do not run it again.");
    }

    private Answer replay(boolean stillProceed, String newMessage) {
        return new Answer(
                id,
                agent,
                status,
                stillProceed,
                tier,
                rule,
                paramsHash,
                expiresAt,
                decidedBy,
                decidedAt,
                decisionReason,
                params,
                suggestedParams,
                grantId,
                newMessage,
                warnings,
                true);
    }
}
