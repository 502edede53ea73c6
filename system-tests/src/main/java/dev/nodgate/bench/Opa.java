package dev.nodgate.bench;

import com.google.common.base.Stopwatch;
import dev.nodgate.cli.stack.Poll;
import dev.nodgate.cli.stack.Ports;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** OPA as its own documentation tunes it, with decision logs written to a file. */
final class Opa implements AutoCloseable {
    private record Query(Workload.Body input) {}

    private final Process process;
    private final int port;
    private final List<Load.Request> requests;

    Opa(Path directory, Workload workload, int port) throws IOException {
        this.port = port;
        Files.writeString(directory.resolve("gate.rego"), workload.rego());
        Files.write(directory.resolve("data.json"), workload.opaData());
        process = new ProcessBuilder(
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
                        "data.json")
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("opa.log").toFile())
                .start();
        requests = workload.samples().stream()
                .map(sample -> Load.Request.post(
                        "/v1/data/gate/tier",
                        null,
                        Wire.bytes(new Query(sample.body())),
                        sample.allowed() ? "\"result\":\"auto\"" : "\"result\":\"block\""))
                .toList();
        if (!Poll.until(() -> Ports.isListening(port), Duration.ofSeconds(20))) {
            close();
            throw new IOException("OPA did not start: " + Files.readString(directory.resolve("opa.log")));
        }
    }

    Figures measure(int connections, Duration length) throws IOException {
        var clock = Stopwatch.createStarted();
        return Figures.of(Load.run(port, requests, connections, length), clock.elapsed());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
