package dev.nodgate.policy.walls;

import dev.nodgate.events.Switch;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.effects.Effects;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Target;
import dev.nodgate.policy.effects.Trait;
import java.util.List;
import java.util.Optional;

/** What each global switch stops. */
final class Switches {
    private Switches() {}

    static Optional<Breach> check(Switch.State state, Effects effects) {
        return switch (state.key()) {
            case APPROVE_DOCKER_BUILD ->
                effects.traits().contains(Trait.IMAGE_BUILD)
                        ? breach(state, Tier.APPROVE, "It builds a container image.")
                        : Optional.empty();
            case APPROVE_PUSH_TO_MAIN ->
                state.names().stream()
                        .filter(branch ->
                                effects.pushes().stream().anyMatch(pushed -> PathPattern.namesMayAgree(branch, pushed)))
                        .findFirst()
                        .flatMap(branch -> breach(state, Tier.APPROVE, "It may push to " + branch + "."));
            case PROTECT_ENGINEERING_STANDARDS -> protect(state, effects);
        };
    }

    private static Optional<Breach> protect(Switch.State state, Effects effects) {
        Optional<Breach> doubt = Optional.empty();
        List<Target> changes = effects.targets().stream()
                .filter(target -> target.use().mayChange())
                .toList();
        if (changes.isEmpty()) return doubt;
        if (effects.site().worktree() == null) {
            return breach(state, Tier.APPROVE, "It writes, and gives no context.worktree by which to judge where.");
        }
        for (String root : effects.site().roots()) {
            for (String folder : state.names()) {
                List<String> guarded = Target.comparable(Site.join(root, folder));
                for (Target target : changes) {
                    Target.Reach reach = target.reach(guarded);
                    boolean deletesIt = reach == Target.Reach.FROM_ABOVE
                            && target.use().deletes()
                            && Site.contains(root, target.path());
                    if (reach == Target.Reach.SURELY || deletesIt) {
                        return breach(
                                state,
                                Tier.BLOCK,
                                "Agents may not change " + folder + "/. Propose the change to a person.");
                    }
                    if (reach != Target.Reach.NONE)
                        doubt = breach(state, Tier.APPROVE, "It may change " + folder + "/.");
                }
            }
        }
        return doubt;
    }

    private static Optional<Breach> breach(Switch.State state, Tier tier, String advice) {
        return Optional.of(new Breach(tier, state.key().word(), advice));
    }
}
