package dev.nodgate.policy;

import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.events.Switch;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.condition.CallEffects;
import dev.nodgate.policy.condition.Facts;
import dev.nodgate.policy.file.PolicyFile;
import dev.nodgate.policy.walls.Breach;
import dev.nodgate.policy.walls.Walls;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Everything that governs agents, as of one authority version. Immutable. */
public record Rulebook(long version, PolicySet policies, Walls walls) {
    public static Rulebook of(AuthoritySnapshot snapshot, List<String> dataDirectories) {
        PolicySet policies = PolicySet.EMPTY;
        for (AuthoritySnapshot.PolicyText policy : snapshot.policies()) {
            policies = policies.with(PolicyFile.parse(policy.source()), policy.version());
        }
        Walls walls = Walls.initial(dataDirectories).withOnly(snapshot.manifests());
        for (Switch.State state : snapshot.switches()) walls = walls.with(state);
        return new Rulebook(snapshot.version(), policies, walls);
    }

    public Rulebook after(AuthorityEvent change) {
        long next = change.authorityVersion();
        if (change instanceof AuthorityEvent.PolicyApplied applied) {
            return new Rulebook(
                    next, policies.with(PolicyFile.parse(applied.content().source()), applied.version()), walls);
        }
        if (change instanceof AuthorityEvent.PolicyDeleted deleted)
            return new Rulebook(next, policies.without(deleted.policy()), walls);
        if (change instanceof AuthorityEvent.SwitchSet set)
            return new Rulebook(next, policies, walls.with(set.state()));
        if (change instanceof AuthorityEvent.ManifestIssued issued)
            return new Rulebook(next, policies, walls.with(issued.manifest()));
        return new Rulebook(next, policies, walls.revoking(((AuthorityEvent.ManifestRevoked) change).manifestId()));
    }

    public Classification classify(Call call, Instant now) {
        return classify(call, now, true);
    }

    /** A claim repeats only the payload, so {@code require} does not apply to it. */
    public Classification classifyClaim(Call call, Instant now) {
        return classify(call, now, false);
    }

    /** The rule by which a write that was never asked about is out of bounds. A rule that needs more than its path is not one. */
    public Optional<String> blocks(Call write, Instant now) {
        Optional<String> wall = walls.breaches(write.agent(), CallEffects.of(write), now).stream()
                .filter(breach -> breach.tier() == Tier.BLOCK)
                .map(Breach::rule)
                .findFirst();
        return wall.or(() -> Optional.of(classifyClaim(write, now))
                .filter(verdict ->
                        verdict.tier() == Tier.BLOCK && verdict.unevaluated().isEmpty())
                .map(verdict -> verdict.ruling().rule()));
    }

    private Classification classify(Call call, Instant now, boolean checksRequiredFields) {
        var facts = new Facts(call, site -> walls.manifestsOf(call.agent(), now).scopes(site));
        var tally = new Tally(facts, checksRequiredFields);
        if (CallEffects.mayHaveAny(call))
            walls.breaches(call.agent(), facts.effects(), now).forEach(tally::add);
        return policies.classify(tally);
    }
}
