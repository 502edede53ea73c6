package dev.nodgate.approval.requests;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Verdict;
import dev.nodgate.api.Vote;
import dev.nodgate.approval.authority.CurrentAuthority;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.Demand;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.ParamsHash;
import dev.nodgate.policy.mask.MaskedCall;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges an operator's changed parameters as the gate would judge them from the agent. */
@Singleton
public class Edits {
    /** Leaves room for the rest of a claim's body. */
    private static final int MAX_BYTES = 512 << 10;

    private final CurrentAuthority authority;

    Edits(CurrentAuthority authority) {
        this.authority = authority;
    }

    /** The request's call, which is whole only if nothing in it was masked. Throws {@link Problem} otherwise. */
    public static Call callOf(ApprovalView request, String purpose) {
        if (!request.masked().isEmpty())
            throw new Problem(409, "masked", "This call has masked values, so it cannot be " + purpose + ".");

        return new Call(
                request.agent(),
                request.tool(),
                (Json.Obj) request.params(),
                (Json.Obj) request.context(),
                request.run(),
                request.session(),
                Map.of(),
                Boolean.TRUE.equals(request.acceptsEdits()));
    }

    /** Parameters that are the same as before make it a plain approval. */
    Request.Counted count(Tx tx, Request request, Vote vote, @Nullable String seenHash, Json.Obj params) {
        Optional<Request.Counted> refused = request.refusalOf(vote, seenHash, tx.moment());
        if (refused.isPresent()) return refused.get();
        if (Wire.bytes(params).length > MAX_BYTES)
            throw new Problem(413, "too_large", "Edited parameters may have 512 KiB at most.");
        Call call = callOf(RequestTable.view(tx.sql(), request.id()).orElseThrow(), "edited")
                .withParams(params);
        String hash = ParamsHash.plain(call);
        if (hash.equals(request.terms().paramsHash())) return request.count(vote, seenHash, tx.moment());

        Classification verdict = authority.rulebook(tx.sql()).classifyClaim(call, tx.now());
        if (verdict.tier() == Tier.BLOCK) {
            throw new Problem(
                    409,
                    "edit_blocked",
                    "Rule " + verdict.ruling().rule() + " blocks the edited call, so nothing was changed.");
        }
        CallContent content =
                MaskedCall.of(call, verdict, null, secretive -> "").content();
        if (content.masked() != null) {
            throw new Problem(
                    409,
                    "masked",
                    "An edit cannot bring in a value that would be masked: " + String.join(", ", content.masked())
                            + ".");
        }
        if (!call.acceptsEdits()) {
            return request.suggest(
                    new Vote(Verdict.DENY, vote.operator(), vote.groups(), vote.at(), vote.reason()),
                    seenHash,
                    params,
                    tx.moment());
        }
        // Slack's message shows the old parameters, so what is left to decide is decided on the dashboard.
        Demand needs = verdict.demand();
        List<String> barred = Stream.concat(request.terms().demand().barred().stream(), needs.barred().stream())
                .distinct()
                .toList();
        var terms = new Terms(
                verdict.ruling().rule(),
                hash,
                new Demand(needs.approvers(), barred, true),
                new Terms.Edit(vote.operator(), params));
        return request.edit(vote, seenHash, terms, content, tx.moment());
    }
}
