package dev.nodgate.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.Comparators;
import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Page;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.events.Status;
import dev.nodgate.events.json.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "approvals",
        description = "See what agents are asking for.",
        subcommands = {Decide.Approve.class, Decide.Deny.class})
public final class Approvals {
    private static final int MAX_PARAMS_SHOWN = 60;

    @Command(description = "List the waiting requests, soonest deadline first.")
    void list(
            @Option(
                            names = "--status",
                            paramLabel = "STATUS",
                            defaultValue = "pending",
                            description = "Default: pending. Or \"all\".")
                    String status,
            @Option(names = "--agent", paramLabel = "NAME", description = "Only this agent's.") @Nullable String agent,
            @Option(names = "--mine", description = "Only those that your approval would count for.") boolean mine,
            @Mixin DataOption data,
            @Mixin JsonOption output) {
        OperatorClient operator = data.operator();
        List<ApprovalView> requests = operator.approvals(status.equals("all") ? null : status, agent, mine);
        output.print(new Page<>(requests, null), () -> {
            String list = requests.isEmpty() ? "There are no such requests." : table(requests);
            return operator.hasWaitingPlans(agent)
                    ? list + "\nPlans are waiting on the Plans page: " + operator.plansPage()
                    : list;
        });
    }

    @Command(description = "Show one request whole.")
    void show(@Parameters(paramLabel = "ID") String id, @Mixin DataOption data, @Mixin JsonOption output) {
        ApprovalView request = data.operator().approval(id);
        output.print(request, () -> Wire.pretty(request));
    }

    private static String table(List<ApprovalView> requests) {
        var table = new TextTable("ID", "AGENT", "TOOL", "RULE", "STATUS", "PARAMS");
        for (ApprovalView request : requests) {
            String params = new String(Wire.bytes(request.params()), UTF_8);
            table.add(
                    request.id().toString(),
                    request.agent(),
                    request.tool(),
                    request.rule(),
                    status(request),
                    Ascii.truncate(params, MAX_PARAMS_SHOWN, "… (cut)"));
        }
        return table
                + "\n\nRead one whole with \"nodgate approvals show ID\", then \"nodgate approve ID\" or \"nodgate deny ID\".";
    }

    private static String status(ApprovalView request) {
        if (request.status() != Status.PENDING) return request.status().word();
        Duration left = Comparators.max(Duration.ZERO, Duration.between(Instant.now(), request.expiresAt()));
        String votes = request.votes().isEmpty()
                ? ""
                : ", approved so far by " + request.votes().size();
        return "%d:%02d left%s".formatted(left.toMinutes(), left.toSecondsPart(), votes);
    }
}
