package dev.nodgate.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.DecisionBody;
import dev.nodgate.api.Verdict;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.events.Status;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

public abstract class Decide implements Runnable {
    @Command(name = "approve", description = "Approve a waiting request.")
    public static final class Approve extends Decide {
        @Option(names = "--params", paramLabel = "JSON", description = "Approve these in place of the agent's.")
        private @Nullable String params;

        Approve() {
            super(Verdict.APPROVE);
        }

        @Override
        @Nullable
        Json edit() {
            return params == null ? null : Classify.object("--params", params.getBytes(UTF_8));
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

    @Nullable
    Json edit() {
        return null;
    }

    @Override
    public void run() {
        OperatorClient operator = data.operator();
        ApprovalView request = operator.approval(id);
        if (verdict == Verdict.APPROVE
                && hash == null
                && request.editedBy() != null
                && request.status() == Status.PENDING) {
            throw new Failure("%s has edited the parameters to:\n%s\nTo approve those, add --hash %s"
                    .formatted(request.editedBy(), Wire.pretty(request.params()), request.paramsHash()));
        }
        String seen = requireNonNullElse(hash, request.paramsHash());
        ApprovalView after = operator.decide(request.id(), new DecisionBody(verdict, seen, reason, edit()));
        String outcome = after.status() == Status.PENDING
                ? "still waits for other approvers"
                : "is " + after.status().word();
        String note = after.suggestedParams() == null
                ? ""
                : "\nThis agent cannot run an edit, so it was told to ask again with yours.";
        output.print(
                after,
                () -> "%s by %s %s:\n%s".formatted(after.tool(), after.agent(), outcome, Wire.pretty(after.params()))
                        + note);
    }
}
