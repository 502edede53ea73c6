package dev.nodgate.bench;

import com.google.common.collect.Maps;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** OPA as its own documentation tunes it, with decision logs written to a file. */
final class Opa {
    private record Query(Workload.Body input) {}

    private Opa() {}

    static Peer start(Path directory, Workload workload, int port) throws IOException {
        Files.writeString(directory.resolve("gate.rego"), rego(workload));
        Files.write(
                directory.resolve("data.json"),
                Wire.bytes(Map.of("tiers", Maps.toMap(workload.tools(), tool -> "auto"))));
        List<Load.Request> requests = workload.samples().stream()
                .map(sample -> Load.Request.post(
                        "/v1/data/gate/tier",
                        null,
                        Wire.bytes(new Query(sample.body())),
                        sample.allowed() ? "\"result\":\"auto\"" : "\"result\":\"block\""))
                .toList();
        return Peer.start(
                "OPA",
                directory,
                port,
                requests,
                "opa",
                "run",
                "--server",
                "--addr",
                "127.0.0.1:" + port,
                "--skip-version-check",
                "--log-level",
                "error",
                "--optimize-store-for-read-speed",
                "--set",
                "decision_logs.console=true",
                "gate.rego",
                "data.json");
    }

    /** Tiers are looked up in data, and each rule starts with an equality on the tool, so that OPA indexes it. */
    private static String rego(Workload workload) {
        var policy = new StringBuilder("""
        package gate
        default tier := "approve"
        tier := "block" if { blocked } else := data.tiers[input.tool]
        default blocked := false
        """);
        for (String tool : workload.guardedTools())
            policy.append("blocked if { input.tool == \"%s\"; input.params.amount >= %d }\n"
                    .formatted(tool, Workload.BLOCKED_FROM));
        return policy.toString();
    }
}
