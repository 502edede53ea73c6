package dev.nodgate.cli.commands;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.DecisionBody;
import dev.nodgate.api.Verdict;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.events.Status;
import dev.nodgate.events.json.Wire;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

public abstract class Decide implements Runnable {
    @Command(name = "approve", description = "Approve a waiting request.")
    public static final class Approve extends Decide {
        Approve() {
            super(Verdict.APPROVE);
        }
    }

    @Command(name = "deny", description = "Deny a waiting request.")
    public static final class Deny extends Decide {
        Deny() {
            super(Verdict.DENY);
        }
    }

    private final Verdict verdict;

    @Parameters(paramLabel = "ID", description = "The action's id.")
    private String id;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why. The agent reads it word for word.")
    private @Nullable String reason;

    @Option(names = "--hash", paramLabel = "HASH", description = "Decide only if the request has this params_hash.")
    private @Nullable String hash;

    @Mixin
    private final DataOption data = new DataOption();

    @Mixin
    private final JsonOption output = new JsonOption();

    private Decide(Verdict verdict) {
        this.verdict = verdict;
    }

    @Override
    public void run() {
        OperatorClient operator = data.operator();
        ApprovalView request = operator.approval(id);
        String seen = requireNonNullElse(hash, request.paramsHash());
        ApprovalView after = operator.decide(request.id(), new DecisionBody(verdict, seen, reason));
        String outcome = after.status() == Status.PENDING
                ? "still waits for other approvers"
                : "is " + after.status().word();
        output.print(
                after,
                () -> "%s by %s %s:\n%s".formatted(after.tool(), after.agent(), outcome, Wire.pretty(after.params())));
    }
}
