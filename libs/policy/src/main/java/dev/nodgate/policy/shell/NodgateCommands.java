package dev.nodgate.policy.shell;

import dev.nodgate.policy.effects.Trait;
import java.util.Set;

/** Tells Nodgate's commands for agents from its operators'. One that is not listed here is an operator's. */
final class NodgateCommands {
    private static final Set<String> FOR_AGENTS = Set.of(
            "", "classify", "plan", "policy --help", "audit --help", "policy check", "policy test", "audit verify");
    private static final Set<String> WRAPPERS = Set.of("exec", "run", "mcp");

    private NodgateCommands() {}

    static void follow(Invocation call) {
        Arguments arguments = Arguments.leading(call.words, "--data");
        String command = arguments.operand(0);
        if (WRAPPERS.contains(command)) {
            call.launch(Arguments.leading(
                            arguments.operandsFrom(1),
                            "--data --run --name --scope --reason --evidence --target --preview --rollback")
                    .operands());
        } else if (!FOR_AGENTS.contains(command) && !FOR_AGENTS.contains(command + " " + arguments.operand(1))) {
            call.effects().add(Trait.OPERATOR_COMMAND);
        } else {
            Readers.mentions(call, call.arguments("--data").operands());
        }
    }
}
