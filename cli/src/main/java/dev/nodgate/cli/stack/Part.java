package dev.nodgate.cli.stack;

import dev.nodgate.api.Health;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.events.Service;
import dev.nodgate.events.Worded;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The processes of the stack, in the order in which they start. */
public enum Part implements Worded {
    KAFKA(null),
    POSTGRES(null),
    APPROVAL(Service.APPROVAL),
    GATE(Service.GATE),
    AUDIT(Service.AUDIT),
    NOTIFY(Service.NOTIFY),
    DASHBOARD(Service.DASHBOARD);

    private final @Nullable Service service;

    Part(@Nullable Service service) {
        this.service = service;
    }

    static List<Part> services() {
        return Arrays.stream(values()).filter(part -> part.service != null).toList();
    }

    public int port(Ports ports) {
        if (service != null) return ports.http(service);
        return this == KAFKA ? ports.kafka() : ports.postgres();
    }

    public ProcessBuilder prepare(Stack stack) throws IOException, InterruptedException {
        if (service != null) return ServiceProcess.of(stack, service);
        return this == KAFKA ? KafkaProcess.of(stack, List.of(stack.ports())) : new PostgresProcess(stack).prepare();
    }

    public boolean isReady(Stack stack) {
        if (service != null) return Health.of(stack.ports().url(service)).isUp();
        if (this == KAFKA) return Ports.isListening(port(stack.ports()));
        try {
            stack.connectAs(DatabaseProvisioner.ADMIN).close();
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    /** The process in the pid file, unless that id has since passed to some other program. */
    public Optional<ProcessHandle> process(DataDir data) {
        return PidFile.read(data.pidFile(word())).filter(process -> isRunning(process, data));
    }

    /** A zombie counts as alive to the JDK, but has no command line. */
    boolean isRunning(ProcessHandle process, DataDir data) {
        return process.info().commandLine().orElse("").contains(signature(data) + " ");
    }

    /** An early argument that only this part of this stack has. */
    String signature(DataDir data) {
        return (this == POSTGRES ? "-D" : "-Dnodgate-part=") + data.root().resolve(word());
    }
}
