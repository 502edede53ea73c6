package dev.nodgate.policy.team;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Grant;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.condition.Expression;
import dev.nodgate.policy.condition.Facts;
import dev.nodgate.policy.condition.Unevaluable;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The standing grants in force, with their conditions compiled. Immutable. */
public final class Grants {
    public static final Grants NONE = of(List.of());

    private record Compiled(Grant grant, Expression condition) {}

    private final ListMultimap<String, Compiled> byAgent;

    private Grants(Stream<Compiled> grants) {
        byAgent =
                Multimaps.index(grants.iterator(), compiled -> compiled.grant().agent());
    }

    public static Grants of(List<Grant> grants) {
        return new Grants(grants.stream().map(Grants::compile));
    }

    /**
     * The grants that may stand in for a person on this call. None lifts a block, replaces named approvers, or comes from
     * someone who is barred from approving the call. Their uses are not counted here.
     */
    public List<Grant> covering(Call call, Classification verdict, Instant now) {
        List<Compiled> own = byAgent.get(call.agent());
        boolean mayAsk = verdict.tier() == Tier.APPROVE || verdict.tier() == Tier.BUDGETED;
        if (own.isEmpty() || !mayAsk || !verdict.demand().approvers().isEmpty()) return List.of();
        var facts = new Facts(call, site -> List.of());
        return own.stream()
                .filter(held -> held.grant().tool().equals(call.tool())
                        && now.isBefore(held.grant().expiresAt()))
                .filter(held -> !verdict.demand().bars(held.grant().issuedBy()) && holds(held.condition(), facts))
                .map(Compiled::grant)
                .toList();
    }

    public Grants after(AuthorityEvent.OfGrants change) {
        Stream<Compiled> others = byAgent.values().stream()
                .filter(held -> !held.grant().id().equals(change.grantId())
                        && held.grant().expiresAt().isAfter(change.at()));
        return new Grants(
                change instanceof AuthorityEvent.GrantIssued issued
                        ? Stream.concat(others, Stream.of(compile(issued.grant())))
                        : others);
    }

    /** Unlike a rule's, a grant's condition that cannot be evaluated is false: either way, a person is asked. */
    static boolean holds(Expression condition, Facts facts) {
        try {
            return condition.holds(facts);
        } catch (Unevaluable e) {
            return false;
        }
    }

    private static Compiled compile(Grant grant) {
        return new Compiled(grant, GrantCondition.compile(grant.condition()));
    }
}
