package dev.nodgate.policy;

import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.events.Switch;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.condition.CallEffects;
import dev.nodgate.policy.condition.Facts;
import dev.nodgate.policy.file.PolicyFile;
import dev.nodgate.policy.team.Freezes;
import dev.nodgate.policy.team.Grants;
import dev.nodgate.policy.team.Keyring;
import dev.nodgate.policy.walls.Breach;
import dev.nodgate.policy.walls.Walls;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Everything that governs agents, as of one authority version. Immutable. */
public record Rulebook(long version, PolicySet policies, Walls walls, Keyring keys, Grants grants, Freezes freezes) {
    /** With no keys, grants or freezes. */
    public Rulebook(long version, PolicySet policies, Walls walls) {
        this(version, policies, walls, Keyring.INITIAL, Grants.NONE, Freezes.NONE);
    }

    public static Rulebook of(AuthoritySnapshot snapshot, List<String> dataDirectories) {
        PolicySet policies = PolicySet.EMPTY;
        for (AuthoritySnapshot.PolicyText policy : snapshot.policies()) {
            policies = policies.with(PolicyFile.parse(policy.source()), policy.version());
        }
        Walls walls = Walls.initial(dataDirectories).withOnly(snapshot.manifests());
        for (Switch.State state : snapshot.switches()) walls = walls.with(state);
        return new Rulebook(
                snapshot.version(),
                policies,
                walls,
                new Keyring(snapshot.sharedToken(), snapshot.keys()),
                Grants.of(snapshot.grants()),
                new Freezes(snapshot.freezes()));
    }

    public Rulebook after(AuthorityEvent change) {
        return new Rulebook(
                change.authorityVersion(),
                policiesAfter(change),
                wallsAfter(change),
                change instanceof AuthorityEvent.OfKeys own ? keys.after(own) : keys,
                change instanceof AuthorityEvent.OfGrants own ? grants.after(own) : grants,
                change instanceof AuthorityEvent.OfFreezes own ? freezes.after(own) : freezes);
    }

    private PolicySet policiesAfter(AuthorityEvent change) {
        if (change instanceof AuthorityEvent.PolicyApplied applied)
            return policies.with(PolicyFile.parse(applied.content().source()), applied.version());
        return change instanceof AuthorityEvent.PolicyDeleted deleted ? policies.without(deleted.policy()) : policies;
    }

    private Walls wallsAfter(AuthorityEvent change) {
        if (change instanceof AuthorityEvent.SwitchSet set) return walls.with(set.state());
        if (change instanceof AuthorityEvent.ManifestIssued issued) return walls.with(issued.manifest());
        return change instanceof AuthorityEvent.ManifestRevoked revoked ? walls.revoking(revoked.manifestId()) : walls;
    }

    public Classification classify(Call call, Instant now) {
        return policies.classify(unlessFrozen(tally(call, now, true)));
    }

    /** A claim repeats only the payload, so {@code require} does not apply to it. */
    public Classification classifyClaim(Call call, Instant now) {
        return policies.classify(unlessFrozen(tally(call, now, false)));
    }

    /**
     * The rule by which a write that was never asked about is out of bounds. A rule that needs more than its path is not
     * one, and nor is a freeze, which would otherwise undo all of an agent's work.
     */
    public Optional<String> blocks(Call write, Instant now) {
        Optional<String> wall = walls.breaches(write.agent(), CallEffects.of(write), now).stream()
                .filter(breach -> breach.tier() == Tier.BLOCK)
                .map(Breach::rule)
                .findFirst();
        return wall.or(() -> Optional.of(policies.classify(tally(write, now, false)))
                .filter(verdict ->
                        verdict.tier() == Tier.BLOCK && verdict.unevaluated().isEmpty())
                .map(verdict -> verdict.ruling().rule()));
    }

    private Tally tally(Call call, Instant now, boolean checksRequiredFields) {
        var facts = new Facts(call, site -> walls.manifestsOf(call.agent(), now).scopes(site));
        var tally = new Tally(facts, keys, checksRequiredFields);
        if (CallEffects.mayHaveAny(call))
            walls.breaches(call.agent(), facts.effects(), now).forEach(tally::add);
        return tally;
    }

    private Tally unlessFrozen(Tally tally) {
        freezes.on(tally.facts().call().agent()).ifPresent(tally::add);
        return tally;
    }
}
