package dev.nodgate.policy.walls;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.nodgate.events.Manifest;
import dev.nodgate.events.Switch;
import dev.nodgate.policy.effects.Effects;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The walls in force. Immutable.
 *
 * @param manifests by agent
 * @param dataDirectories where this deployment keeps its secrets
 */
public record Walls(
        Map<Switch, Switch.State> switches, ListMultimap<String, Manifest> manifests, List<String> dataDirectories) {
    public static Walls initial(List<String> dataDirectories) {
        return new Walls(
                Maps.toMap(EnumSet.allOf(Switch.class), Switch::initially),
                ImmutableListMultimap.of(),
                dataDirectories);
    }

    public Walls with(Switch.State state) {
        var changed = new EnumMap<>(switches);
        changed.put(state.key(), state);
        return new Walls(changed, manifests, dataDirectories);
    }

    public Walls withOnly(Iterable<Manifest> all) {
        return new Walls(switches, Multimaps.index(all, Manifest::agent), dataDirectories);
    }

    /** It takes the place of the agent's earlier manifest for that worktree. */
    public Walls with(Manifest issued) {
        return withOnly(Iterables.concat(
                Iterables.filter(
                        manifests.values(),
                        held -> !held.agent().equals(issued.agent())
                                || !held.bounds()
                                        .worktree()
                                        .equals(issued.bounds().worktree())),
                List.of(issued)));
    }

    public Walls revoking(UUID id) {
        return withOnly(
                Iterables.transform(manifests.values(), held -> held.id().equals(id) ? held.asRevoked() : held));
    }

    public ManifestWall manifestsOf(String agent, Instant now) {
        return new ManifestWall(manifests.get(agent), now);
    }

    public List<Breach> breaches(String agent, Effects effects, Instant now) {
        var breaches = new ArrayList<Breach>();
        SelfProtection.check(effects, dataDirectories, breaches);
        for (Switch.State state : switches.values()) {
            if (state.enabled()) Switches.check(state, effects).ifPresent(breaches::add);
        }
        manifestsOf(agent, now).check(effects, breaches);
        return breaches;
    }
}
