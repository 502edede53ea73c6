package dev.nodgate.approval.policies;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.Trial;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.Policy;
import dev.nodgate.policy.PolicySet;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.ParamsHash;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.file.PolicyFile;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Tries a call on a policy's text, which need not be published. Nothing is recorded. */
@Path("/policy-trials")
@FromDashboard
public class TrialResource {
    @POST
    public Trial tryCall(byte[] json) {
        var body = new Body(StrictJson.STANDARD.parse(json));
        Policy policy = PolicyFile.parse(
                PolicyFile.decode(requireNonNullElse(body.text("policy"), "").getBytes(UTF_8)));
        Call call = body.callBy(requireNonNullElse(body.name("agent"), Policy.sampleAgent(policy.agents())));
        Classification verdict = PolicySet.classifyAlone(policy, call, body.texts("scopes"));
        return new Trial(
                verdict.tier(),
                verdict.ruling().rule(),
                ParamsHash.plain(call),
                verdict.advice(),
                verdict.unevaluated().isEmpty() ? null : verdict.unevaluated());
    }
}
