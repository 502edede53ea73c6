package dev.nodgate.bench;

import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.EnvFile;
import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The Node programs in system-tests/mcp, which drive the proxy with MCP's own SDKs. */
public final class McpPeers {
    private McpPeers() {}

    /** Their packages are installed first if need be. */
    public static ProcessBuilder node(DataDir data, String... arguments) {
        String script = "cmp -s package-lock.json node_modules/installed || "
                + "{ npm ci --ignore-scripts --no-audit --no-fund --loglevel=error && cp package-lock.json node_modules/installed; } && exec node \"$@\"";
        var command = new ArrayList<>(List.of("sh", "-c", script, "sh"));
        command.addAll(List.of(arguments));
        var node = new ProcessBuilder(command)
                .directory(Host.home().resolve("system-tests/mcp").toFile());
        node.environment().keySet().removeIf(name -> name.startsWith("NODGATE_"));
        node.environment().put("NODGATE", Host.home().resolve("nodgate").toString());
        node.environment().putAll(EnvFile.read(data.agentEnv()));
        node.environment().putAll(EnvFile.read(data.operatorEnv()));
        return node;
    }

    static void bench(Setup setup) throws IOException {
        try (Product nodgate = setup.product()) {
            if (node(nodgate.data(), "bench.mjs")
                            .inheritIO()
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    != 0) {
                throw new IOException("The MCP benchmark failed");
            }
        }
    }
}
