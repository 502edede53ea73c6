package dev.nodgate.policy.shell;

import dev.nodgate.policy.effects.Branches;
import dev.nodgate.policy.effects.Trait;
import java.util.List;

/** Works out which branches {@code git push} would update. */
final class Pushes {
    private Pushes() {}

    static void follow(Invocation push, String current) {
        Arguments arguments = push.arguments("-o --push-option --repo --receive-pack --exec");
        if (arguments.has("-h", "--help") || (arguments.has("-n", "--dry-run") && !arguments.has("--no-dry-run")))
            return;
        if (arguments.has("-f", "-d", "--force", "--force-with-lease", "--mirror", "--delete", "--prune"))
            push.effects().add(Trait.FORCE_PUSH);
        List<String> refspecs = arguments.operandsFrom(1);
        // An unknown word, alone or among the options, may turn out to be several.
        boolean hidden = (refspecs.isEmpty() && !Values.isKnown(arguments.operand(0)))
                || !arguments.options().keySet().stream().allMatch(Values::isKnown);
        if (hidden || arguments.has("--all", "--branches", "--mirror"))
            push.effects().pushesTo(Branches.ANY);
        else if (refspecs.isEmpty() && !arguments.has("--tags")) push.effects().pushesTo(current);
        refspecs.forEach(refspec -> refspec(push, refspec, current));
    }

    static void refspec(Invocation push, String refspec, String current) {
        if (refspec.startsWith("+") || refspec.startsWith(":")) push.effects().add(Trait.FORCE_PUSH);
        String destination = refspec.substring(Math.max(refspec.lastIndexOf(':') + 1, refspec.startsWith("+") ? 1 : 0));
        if (destination.equals("HEAD") || destination.equals("@")) {
            push.effects().pushesTo(current);
        } else if (destination.isEmpty()
                || !Values.isKnown(destination)
                || destination.startsWith("@{")
                || destination.startsWith("refs/*")) {
            push.effects().pushesTo(Branches.ANY);
        } else {
            push.effects().pushesTo(Branches.plain(Values.asPattern(destination)));
        }
    }
}
