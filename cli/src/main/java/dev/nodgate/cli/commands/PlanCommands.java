package dev.nodgate.cli.commands;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.cli.AgentClient;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.JsonHttp;
import dev.nodgate.cli.agents.AgentIdentity;
import dev.nodgate.cli.agents.Git;
import dev.nodgate.cli.plans.BriefFile;
import dev.nodgate.events.Brief;
import dev.nodgate.events.Status;
import dev.nodgate.events.VisibleText;
import dev.nodgate.policy.file.PolicyError;
import dev.nodgate.policy.file.PolicyFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "plan", description = "Ask a person to approve a piece of work before it starts.")
public final class PlanCommands {
    private static final int MAX_BYTES = 512 << 10;
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);
    /** How long past a plan's deadline, or into an outage, the wait goes on. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @Command(description = "Print the form of a brief.")
    void template() {
        System.out.print(BriefFile.TEMPLATE);
    }

    @Command(description = "Submit a brief and wait for the decision. Exits 0 only if it is approved.")
    int submit(
            @Parameters(paramLabel = "FILE.md", description = "The brief, or - to read it from standard input.")
                    Path file,
            @Option(
                            names = "--agent",
                            paramLabel = "NAME",
                            description = "Default: NODGATE_AGENT, or the agent in whose shell this runs.")
                    @Nullable
                    String named,
            @Mixin DataOption data,
            @Mixin JsonOption output) {
        Brief brief = BriefFile.parse(read(file), Git.here().root().toString());
        String agent = named != null
                ? named
                : AgentIdentity.name(AgentIdentity.surroundingKind().orElse("exec"));
        var gate = new AgentClient(data.agentsGate(), agent);
        AgentClient.Plan plan = gate.submit(brief);
        System.err.println(VisibleText.of(
                "nodgate: waiting for a person to approve the plan of %s (until %s). If this is cut short, run: nodgate plan wait %s"
                        .formatted(agent, plan.expiresAt(), plan.id())));
        return await(gate, plan.id(), output);
    }

    @Command(name = "wait", description = "Wait for the decision on a plan that has been submitted.")
    int waitFor(@Parameters(paramLabel = "ID") UUID id, @Mixin DataOption data, @Mixin JsonOption output) {
        return await(new AgentClient(data.agentsGate(), ""), id, output);
    }

    private static int await(AgentClient gate, UUID id, JsonOption output) {
        for (Instant heardAt = Instant.now(); ; ) {
            try {
                AgentClient.Plan plan = gate.awaitPlan(id);
                heardAt = Instant.now();
                if (plan.status() != Status.PENDING) {
                    output.print(plan, plan::message);
                    return plan.status() == Status.APPROVED ? 0 : Failure.NEGATIVE;
                }
                if (heardAt.isAfter(plan.expiresAt().plus(PATIENCE)))
                    throw new Failure("no decision has come, and the deadline has passed");
            } catch (JsonHttp.Outage e) {
                if (Instant.now().isAfter(heardAt.plus(PATIENCE))) throw e;
                Uninterruptibles.sleepUninterruptibly(RETRY_PAUSE);
            }
        }
    }

    private static String read(Path file) {
        try (InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) throw Failure.wrongUse(file + " is larger than 512 KiB");
            return PolicyFile.decode(bytes);
        } catch (PolicyError e) {
            throw Failure.wrongUse(file + ", " + e.getMessage());
        } catch (IOException e) {
            throw Failure.cannotRead(file, e);
        }
    }
}
