package dev.nodgate.cli.commands;

import dev.nodgate.cli.Failure;
import dev.nodgate.cli.agents.AgentIdentity;
import dev.nodgate.cli.mcp.transport.Upstream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which MCP server is meant, and what its tools are called in policies. */
final class McpServerOptions {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,59}");

    @Option(names = "--name", paramLabel = "NAME", description = "Policies know the server's tools as NAME.tool.")
    private String name = "";

    @Option(names = "--upstream", paramLabel = "URL", description = "A Streamable HTTP server.")
    private @Nullable URI url;

    @Parameters(paramLabel = "SERVER", description = "Or a stdio server's command and its arguments, after --.")
    private List<String> command = new ArrayList<>();

    String name() {
        if (!NAME.matcher(name).matches())
            throw Failure.wrongUse("give --name, of at most 60 letters, digits, dashes and underscores");
        if (name.equals("file")) throw Failure.wrongUse("choose another --name: file.read and file.write are built in");
        return name;
    }

    /** Empty for a stdio server. */
    Optional<Upstream> upstream() {
        if ((url == null) == command.isEmpty())
            throw Failure.wrongUse("give either --upstream URL or, after --, the server's command");
        if (url == null) return Optional.empty();
        if (!String.valueOf(url.getScheme()).matches("https?") || url.getHost() == null || url.getUserInfo() != null) {
            throw Failure.wrongUse(
                    "--upstream must be an address such as http://127.0.0.1:3001/mcp, with any credentials in "
                            + Upstream.AUTHORIZATION_VARIABLE);
        }
        return Optional.of(new Upstream(
                url,
                AgentIdentity.variable(Upstream.AUTHORIZATION_VARIABLE)
                        .map(String::strip)
                        .orElse(null)));
    }

    List<String> command() {
        return command;
    }
}
