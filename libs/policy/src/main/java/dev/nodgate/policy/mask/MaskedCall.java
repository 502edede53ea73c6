package dev.nodgate.policy.mask;

import dev.nodgate.events.CallContent;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.ParamsHash;
import dev.nodgate.policy.call.Prose;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call as it may leave the gate. */
public record MaskedCall(String agent, String tool, CallContent content) {
    public static MaskedCall of(
            Call call,
            Classification classification,
            @Nullable String idempotencyKey,
            Function<Call, String> keyedHash) {
        var masker = new CallMasker(classification.redact());
        String tool = masker.text("tool", call.tool());
        Json params = masker.json("params", call.params());
        Json context = call.context() == null ? null : masker.json("context", call.context());
        String hash = masker.fields().isEmpty() ? ParamsHash.plain(call) : keyedHash.apply(call);
        String agent = masker.text("agent", call.agent());
        var content = new CallContent(
                params,
                hash,
                context,
                masker.prose("run", call.run()),
                masker.prose("session", call.session()),
                masker.prose("idempotency_key", idempotencyKey),
                masker.prose("target", call.prose().get(Prose.TARGET)),
                masker.prose("preview", call.prose().get(Prose.PREVIEW)),
                masker.prose("reason", call.prose().get(Prose.REASON)),
                masker.prose("evidence", call.prose().get(Prose.EVIDENCE)),
                masker.prose("rollback", call.prose().get(Prose.ROLLBACK)),
                call.acceptsEdits() ? true : null,
                masker.fields().isEmpty() ? null : List.copyOf(masker.fields()),
                classification.unevaluated().isEmpty() ? null : classification.unevaluated());
        return new MaskedCall(agent, tool, content);
    }
}
