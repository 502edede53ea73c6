package dev.nodgate.system.compose;

import dev.nodgate.cli.Endpoint;
import dev.nodgate.events.Service;
import java.net.URI;
import java.time.Duration;
import org.testcontainers.containers.ComposeContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** The compose file on a Docker engine, with the image built from this checkout. */
public final class Containers implements Composition {
    private final ComposeFile file;
    private final ComposeContainer project;

    public Containers(ComposeFile file) {
        this.file = file;
        project = new ComposeContainer(ComposeFile.path().toFile())
                .withEnv(file.variables())
                .withBuild(true)
                .withPull(false)
                .withRemoveVolumes(true);
        for (Service service : Service.values())
            project.waitingFor(service.word(), Wait.forHealthcheck().withStartupTimeout(Duration.ofMinutes(5)));
        project.start();
    }

    @Override
    public Endpoint gate() {
        return new Endpoint(
                URI.create("http://127.0.0.1:8081"), file.variables().get("NODGATE_TOKEN"));
    }

    @Override
    public Endpoint dashboard() {
        return new Endpoint(
                URI.create("http://127.0.0.1:8080"), file.variables().get("NODGATE_OPERATOR_TOKEN"));
    }

    @Override
    public void close() {
        project.stop();
    }
}
