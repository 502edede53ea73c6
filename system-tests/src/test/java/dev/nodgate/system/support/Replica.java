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
public record Replica(Process process, Http http, Path log) implements AutoCloseable {
    public static Replica start(Deployment deployment, Map<String, String> settings) throws IOException {
        return start(deployment, Service.GATE, settings);
    }

    public static Replica start(Deployment deployment, Service service, Map<String, String> settings)
            throws IOException {
        Ports ports = Deployment.freePorts();
        Path log = Files.createTempFile(Deployment.SCRATCH, "replica", ".log");
        ProcessBuilder builder = ServiceProcess.of(deployment.stack(), service).redirectOutput(log.toFile());
        builder.environment().put("QUARKUS_HTTP_PORT", String.valueOf(ports.http(service)));
        builder.environment().put("QUARKUS_MANAGEMENT_PORT", String.valueOf(ports.metrics(service)));
        builder.environment().putAll(settings);
        Process process = builder.start();
        await().until(() -> !process.isAlive() || Health.of(ports.url(service)).isUp());
        return new Replica(
                process, new Http(ports.url(service), deployment.gate().headers()), log);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
