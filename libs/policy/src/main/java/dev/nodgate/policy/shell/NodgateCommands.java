package dev.nodgate.policy.shell;

import dev.nodgate.policy.effects.Trait;
import java.util.Set;

/** Tells Nodgate's commands for agents from its operators'. One that is not listed here is an operator's. */
final class NodgateCommands {
    private static final Set<String> FOR_AGENTS = Set.of(
            "",
            "classify",
            "completion",
            "help",
            "plan",
            "policy --help",
            "audit --help",
            "policy check",
            "policy test",
            "audit verify");
    private static final Set<String> WRAPPERS = Set.of("exec", "run", "mcp");

    private static final String VALUE_OPTIONS =
            "--data --run --name --scope --reason --evidence --target --preview --rollback --hold --listen --upstream --out";

    private NodgateCommands() {}

    static void follow(Invocation call) {
        Arguments arguments = Arguments.leading(call.words, "--data");
        String command = arguments.operand(0);
        if (WRAPPERS.contains(command)) {
            var launched = Arguments.leading(arguments.operandsFrom(1), VALUE_OPTIONS);
            boolean isInit = command.equals("mcp") && launched.operand(0).equals("init");
            call.launch((isInit ? Arguments.leading(launched.operandsFrom(1), VALUE_OPTIONS) : launched).operands());
        } else if (!FOR_AGENTS.contains(command) && !FOR_AGENTS.contains(command + " " + arguments.operand(1))) {
            call.effects().add(Trait.OPERATOR_COMMAND);
        } else {
            Readers.mentions(call, call.arguments("--data").operands());
        }
    }
}
