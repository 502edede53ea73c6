package dev.nodgate.approval.requests;

import dev.nodgate.api.Verdict;
import dev.nodgate.approval.Reasons;
import dev.nodgate.events.json.Json;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import org.jspecify.annotations.Nullable;

/** An operator's decision, checked. */
record Decision(Verdict verdict, @Nullable String paramsHash, String reason, Json.@Nullable Obj params) {

    static Decision parse(byte[] bytes) {
        return of(new Body(StrictJson.STANDARD.parse(bytes)).withOnly("verdict", "params_hash", "reason", "params"));
    }

    private static Decision of(Body body) {
        Verdict verdict = Params.word("verdict", body.requiredName("verdict"), Verdict.class);
        String hash = verdict == Verdict.APPROVE ? body.requiredName("params_hash") : body.text("params_hash");
        Json params = body.value("params");
        if (params != null && (verdict != Verdict.APPROVE || !(params instanceof Json.Obj)))
            throw Problem.invalid("\"params\" must be an object, and goes only with an approval.");
        return new Decision(verdict, hash, Reasons.in(body), (Json.Obj) params);
    }
}
