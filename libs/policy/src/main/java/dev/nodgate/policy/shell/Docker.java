package dev.nodgate.policy.shell;

import dev.nodgate.policy.effects.Trait;
import java.util.List;
import java.util.Set;

/** Finds image builds, by Docker and by the programs that stand in for it. */
final class Docker {
    private static final String VALUED = Arguments.FULL_NAMES
            + "-H -c -l -f -p --host --context --config --log-level --tlscacert --tlscert --tlskey "
            + "--builder --file --project-name --project-directory --profile --env-file --progress --ansi --parallel";
    private static final Set<String> GROUPS = Set.of("image", "buildx", "builder", "compose");
    private static final Set<String> BUILDS = Set.of("build", "b", "bake");

    private Docker() {}

    static void follow(Invocation call) {
        Readers.mentions(call);
        Arguments arguments = Arguments.leading(call.words, VALUED);
        boolean isCompose =
                call.program.endsWith("compose") || arguments.operand(0).equals("compose");
        if (GROUPS.contains(arguments.operand(0))) arguments = Arguments.leading(arguments.operandsFrom(1), VALUED);
        String command = arguments.operand(0);
        List<String> rest = arguments.operandsFrom(1);
        if (!Values.isKnown(command))
            call.effects().markUnclear("its text does not say what " + call.program + " is to do");
        // After the service's name, "run" and "exec" have the container's own command.
        Arguments own = command.equals("run") || command.equals("exec")
                ? Arguments.leading(rest, "-e -v -p -u -w --name --entrypoint")
                : Arguments.of(rest, "");
        boolean builds = BUILDS.contains(command)
                || (isCompose && (own.options().containsKey("--build") || command.equals("watch")));
        if (builds && !(rest.size() == 1 && own.has("-h", "--help")))
            call.effects().add(Trait.IMAGE_BUILD);
    }
}
