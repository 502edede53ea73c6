package dev.nodgate.cli.commands;

import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.agents.Child;
import dev.nodgate.cli.mcp.Gatekeeper;
import dev.nodgate.cli.mcp.ProxySession;
import dev.nodgate.cli.mcp.drafting.Conversation;
import dev.nodgate.cli.mcp.drafting.PolicyDraft;
import dev.nodgate.cli.mcp.drafting.ToolList;
import dev.nodgate.cli.mcp.transport.HttpProxy;
import dev.nodgate.cli.mcp.transport.StdioProxy;
import dev.nodgate.cli.mcp.transport.Upstream;
import dev.nodgate.client.Gate;
import dev.nodgate.events.Ids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "mcp", description = "Stand between an MCP client and server, and put each tool call before the gate.")
public final class Mcp implements Callable<Integer> {
    @Mixin
    private final McpServerOptions server = new McpServerOptions();

    @Option(
            names = "--listen",
            paramLabel = "PORT",
            description = "With --upstream: the loopback port to serve /mcp on.")
    private @Nullable Integer port;

    @Option(
            names = "--hold",
            paramLabel = "SECONDS",
            description =
                    "How long a call is held before the client is told that it is still waiting (50). Keep it below the client's timeout.")
    private int holdSeconds = 50;

    @Option(
            names = "--run",
            paramLabel = "NAME",
            description = "The job that calls belong to, for budgets. Default: a new one at each start.")
    private String run = "mcp-" + Ids.next();

    @Mixin
    private final DataOption data = new DataOption();

    @Override
    public Integer call() {
        String name = server.name();
        Upstream upstream = server.upstream().orElse(null);
        if ((upstream == null) != (port == null)) throw Failure.wrongUse("--upstream and --listen go together");
        if (port != null && (port < 0 || port > 65535))
            throw Failure.wrongUse("--listen must be a port, from 0 to 65535");
        if (holdSeconds < 1 || holdSeconds > 86_400) throw Failure.wrongUse("--hold must be from 1 to 86400 seconds");
        Endpoint gate = data.agentsGate();
        return Child.interruptedBySignal(() -> {
            try (var gatekeeper = new Gatekeeper(
                    Gate.at(gate.url(), gate.token()),
                    new ProxySession(gate, name, run),
                    Duration.ofSeconds(holdSeconds))) {
                if (upstream == null || port == null) return new StdioProxy(gatekeeper, server.command()).run();
                new HttpProxy(gatekeeper, upstream, gate.token()).run(port);
                return 0;
            } catch (InterruptedException e) {
                return 0;
            }
        });
    }

    @Command(
            description =
                    "List a server's tools and print a draft policy: auto for those marked read-only, approve for the rest.")
    void init(
            @Mixin McpServerOptions listed,
            @Option(names = "--out", paramLabel = "FILE", description = "Write it to a new file instead.") @Nullable
                    Path out)
            throws IOException {
        String name = listed.name();
        if (out != null && Files.exists(out)) throw Failure.wrongUse(out + " exists already");
        List<ToolList.Tool> tools;
        try (Conversation conversation =
                listed.upstream().map(Conversation::with).orElseGet(() -> Conversation.with(listed.command()))) {
            tools = ToolList.of(conversation);
        }
        if (tools.isEmpty()) throw new Failure("the server has no tools");
        String draft = PolicyDraft.of(name, tools);
        if (out != null) Files.writeString(out, draft, StandardOpenOption.CREATE_NEW);
        System.out.print(
                out == null ? draft : "Wrote " + out + ". Read it, then publish it with \"nodgate policy apply\".\n");
    }
}
