package dev.nodgate.cli.commands;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.nodgate.api.GrantRequest;
import dev.nodgate.api.GrantView;
import dev.nodgate.api.Page;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.policy.shell.ShellWords;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "grants", description = "Let calls like one that you have seen run unasked for a while.")
public final class GrantCommands {
    @Command(description = "List the grants, newest first.")
    void list(
            @Option(names = "--agent", paramLabel = "NAME", description = "Only this agent's.") @Nullable String agent,
            @Mixin DataOption data,
            @Mixin JsonOption output) {
        List<GrantView> grants = data.operator()
                .all("/grants?limit=1000" + OperatorClient.filter("agent", agent), new TypeReference<>() {});
        var table = new TextTable("ID", "AGENT", "TOOL", "STATE", "USES", "ENDS", "CONDITION");
        for (GrantView grant : grants) {
            String uses = grant.uses() + (grant.maxUses() == null ? "" : " of " + grant.maxUses());
            table.add(
                    grant.id().toString(),
                    grant.agent(),
                    grant.tool(),
                    grant.status().word(),
                    uses,
                    grant.expiresAt().toString(),
                    grant.condition().replace('\n', ' '));
        }
        output.print(new Page<>(grants, null), () -> grants.isEmpty() ? "There are no grants." : table.toString());
    }

    @Command(description = "Print the command that would grant calls like one request's. Nothing is saved.")
    void draft(
            @Parameters(paramLabel = "ID", description = "The action's id.") UUID id,
            @Mixin DataOption data,
            @Mixin JsonOption output) {
        GrantRequest draft = data.operator().get("/approvals/" + id + "/grant-draft", GrantRequest.class);
        List<String> command = List.of(
                "nodgate",
                "grants",
                "issue",
                "--agent=" + draft.agent(),
                "--tool=" + draft.tool(),
                "--from=" + id,
                "--when=" + draft.condition().replace('\n', ' '));
        output.print(draft, () -> ShellWords.join(command) + data.asTyped());
    }

    @Command(description = "Issue a grant.")
    void issue(
            @Option(names = "--agent", paramLabel = "NAME", required = true) String agent,
            @Option(names = "--tool", paramLabel = "NAME", required = true) String tool,
            @Option(names = "--when", paramLabel = "CEL", required = true, description = "What a call must meet.")
                    String condition,
            @Option(names = "--minutes", paramLabel = "N", description = "How long it lasts (60), up to 1440.")
                    @Nullable
                    Integer minutes,
            @Option(names = "--uses", paramLabel = "N", description = "Default: no limit.") @Nullable Integer uses,
            @Option(names = "--from", paramLabel = "ID", description = "The request that it was drafted from.")
                    @Nullable
                    UUID source,
            @Mixin DataOption data,
            @Mixin JsonOption output) {
        GrantView grant = data.operator()
                .post(
                        "/grants",
                        new GrantRequest(agent, tool, condition, minutes, null, uses, source),
                        GrantView.class);
        output.print(grant, () -> "Grant " + grant.id() + " lasts until " + grant.expiresAt() + ".");
    }

    @Command(description = "Revoke a grant.")
    void revoke(@Parameters(paramLabel = "ID") UUID id, @Mixin DataOption data, @Mixin JsonOption output) {
        GrantView grant = data.operator().delete("/grants/" + id, GrantView.class);
        output.print(grant, () -> "The grant is " + grant.status().word().replace('_', ' ') + ".");
    }
}
