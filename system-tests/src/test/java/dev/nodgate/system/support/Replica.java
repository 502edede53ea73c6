package dev.nodgate.system.support;

import static org.awaitility.Awaitility.await;

import dev.nodgate.api.Health;
import dev.nodgate.cli.stack.Ports;
import dev.nodgate.cli.stack.ServiceProcess;
import dev.nodgate.events.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** One more replica of a service, on a deployment's database and broker. */
public record Replica(Process process, Http http, Path log, int metricsPort) implements AutoCloseable {
    public static Replica start(Deployment deployment, Map<String, String> settings) throws IOException {
        return start(deployment, Service.GATE, settings);
    }

    public static Replica start(Deployment deployment, Service service, Map<String, String> settings)
            throws IOException {
        Ports ports = Deployment.freePorts();
        Path log = Files.createTempFile(Deployment.SCRATCH, "replica", ".log");
        ProcessBuilder builder =
                ServiceProcess.replica(deployment.stack(), service, ports).redirectOutput(log.toFile());
        builder.environment().putAll(settings);
        Process process = builder.start();
        await().until(() -> !process.isAlive() || Health.of(ports.url(service)).isUp());
        return new Replica(
                process, new Http(ports.url(service), deployment.gate().headers()), log, ports.metrics(service));
    }

    public String metrics() {
        return Http.metricsAt(metricsPort);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
