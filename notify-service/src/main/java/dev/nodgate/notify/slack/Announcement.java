package dev.nodgate.notify.slack;

import com.google.common.collect.Maps;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a message says about a request, kept so that it can be rebuilt. The last three texts are already escaped.
 *
 * @param payload the parameters and context, or null if they do not fit whole
 */
record Announcement(
        UUID id,
        String agent,
        String tool,
        String tierAndRule,
        String paramsHash,
        Instant expiresAt,
        @Nullable String payload,
        @Nullable String target,
        @Nullable String reason) {

    static Announcement of(ActionEvent.Queued request) {
        CallContent call = request.content();
        String context = call.context() == null ? "" : "\nContext: " + Wire.pretty(call.context());
        String payload = SlackText.escape(Wire.pretty(amountFirst(call.params())) + context);
        return new Announcement(
                request.actionId(),
                request.agent(),
                request.tool(),
                request.tier().word() + ", by rule " + request.rule(),
                call.paramsHash(),
                request.expiresAt(),
                payload.length() <= SlackText.MAX_SECTION ? payload : null,
                excerpt(call.target()),
                excerpt(call.reason()));
    }

    private static @Nullable String excerpt(@Nullable String text) {
        return text == null || text.isBlank() ? null : SlackText.fit(text, SlackText.MAX_FIELD - 100);
    }

    /** The amount is what an approver looks for first. */
    private static Json amountFirst(Json params) {
        if (!(params instanceof Json.Obj object)) return params;
        var ordered = new LinkedHashMap<>(Maps.filterKeys(
                object.members(), key -> key.toLowerCase(Locale.ROOT).contains("amount")));
        ordered.putAll(object.members());
        return new Json.Obj(ordered);
    }
}
