package dev.nodgate.bench;

import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Cerbos with a policy for each tool, so that it finds one by its kind, and its audit log in a file. */
final class Cerbos {
    static final String PROGRAM = "cerbos";

    private static final String SETTINGS = """
        server: {httpListenAddr: "127.0.0.1:%d", grpcListenAddr: "127.0.0.1:%d", metricsEnabled: false, apiExplorerEnabled: false}
        storage: {driver: disk, disk: {directory: policies}}
        telemetry: {disabled: true}
        audit: {enabled: true, accessLogsEnabled: false, backend: file, file: {path: cerbos-audit.log}}
        """;

    private static final String POLICY = """
        apiVersion: api.cerbos.dev/v1
        resourcePolicy:
          version: default
          resource: "%s"
          rules: [{actions: [call], roles: [agent], effect: EFFECT_ALLOW%s}]
        """;

    private record Principal(String id, List<String> roles) {}

    private record Resource(String kind, String id, Json attr) {}

    private record Check(List<String> actions, Resource resource) {}

    private record Query(Principal principal, List<Check> resources) {}

    private Cerbos() {}

    static Peer start(Path directory, Workload workload, int port) throws IOException {
        Path policies = Files.createDirectory(directory.resolve("policies"));
        for (String tool : workload.tools()) {
            String condition = workload.guardedTools().contains(tool)
                    ? ", condition: {match: {expr: R.attr.amount < " + Workload.BLOCKED_FROM + "}}"
                    : "";
            Files.writeString(
                    policies.resolve("policy" + Math.abs((long) tool.hashCode()) + ".yaml"),
                    POLICY.formatted(tool, condition));
        }
        Files.writeString(directory.resolve("cerbos.yaml"), SETTINGS.formatted(port, port + 1));
        List<Load.Request> requests = workload.samples().stream()
                .map(sample -> {
                    Workload.Body call = sample.body();
                    var query = new Query(
                            new Principal(call.agent(), List.of("agent")),
                            List.of(new Check(List.of("call"), new Resource(call.tool(), call.run(), call.params()))));
                    return Load.Request.post(
                            "/api/check/resources",
                            null,
                            Wire.bytes(query),
                            sample.allowed() ? "EFFECT_ALLOW" : "EFFECT_DENY");
                })
                .toList();
        return Peer.start(
                "Cerbos", directory, port, requests, PROGRAM, "server", "--config=cerbos.yaml", "--log-level=error");
    }
}
