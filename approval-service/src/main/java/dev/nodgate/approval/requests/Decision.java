package dev.nodgate.approval.requests;

import dev.nodgate.api.Verdict;
import dev.nodgate.approval.Reasons;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An operator's decision, checked. */
record Decision(Verdict verdict, @Nullable String paramsHash, String reason) {

    static Decision parse(byte[] bytes) {
        return of(new Body(StrictJson.STANDARD.parse(bytes)));
    }

    private static Decision of(Body body) {
        // Ignoring "params" would approve the very call that the operator meant to change.
        if (!body.fieldsOtherThan(Set.of("verdict", "params_hash", "reason")).isEmpty()) {
            throw Problem.invalid("A decision has only \"verdict\", \"params_hash\" and \"reason\". "
                    + "Parameters cannot be edited: deny the call, and say in the reason what to change.");
        }
        Verdict verdict = Params.word("verdict", body.requiredName("verdict"), Verdict.class);
        String hash = verdict == Verdict.APPROVE ? body.requiredName("params_hash") : body.text("params_hash");
        return new Decision(verdict, hash, Reasons.in(body));
    }
}
