package dev.nodgate.cli.stack;

import dev.nodgate.api.CallerTokens;
import dev.nodgate.api.Operator;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.events.Service;
import java.io.File;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One embedded stack: its state, its ports and its secrets. */
public record Stack(DataDir data, Ports ports, Secrets secrets) {
    public static Stack of(DataDir data, Ports ports) {
        return new Stack(data, ports, new Secrets(data));
    }

    /** The stack that was last started in this directory. */
    public static Stack lastIn(DataDir data) {
        return of(data, new Ports(data.dashboard().url().getPort()));
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://" + Host.LOOPBACK + ":" + ports.postgres() + "/postgres";
    }

    public Connection connectAs(String role) throws SQLException {
        return DriverManager.getConnection(jdbcUrl() + "?loginTimeout=5", role, secrets.postgres(role));
    }

    public Map<String, String> kafkaSettings(String principal) {
        return Map.of(
                "bootstrap.servers",
                Host.LOOPBACK + ":" + ports.kafka(),
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                kafkaLogin(principal) + ";");
    }

    String kafkaLogin(String principal) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\""
                .formatted(principal, secrets.kafka(principal));
    }

    /** Good for a minute. */
    public OperatorClient approvalService() {
        String token = new CallerTokens(Service.APPROVAL, secrets.callerKey(Service.APPROVAL))
                .tokenFor(new Operator(Host.localOperator(), List.of()));
        return OperatorClient.ofApprovalService(new Endpoint(ports.url(Service.APPROVAL), token));
    }

    public void writeEnvFiles() throws IOException {
        EnvFile.write(
                data.agentEnv(),
                Map.of(
                        DataDir.GATE_URL_VARIABLE, ports.url(Service.GATE).toString(),
                        DataDir.GATE_TOKEN_VARIABLE, secrets.agentToken()));
        EnvFile.write(
                data.operatorEnv(),
                Map.of(
                        OperatorClient.URL_VARIABLE,
                                ports.url(Service.DASHBOARD).toString(),
                        OperatorClient.TOKEN_VARIABLE, secrets.operatorToken()));
    }

    /** A process that gets only the environment it needs, and so no other part's secrets. */
    ProcessBuilder process(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(data.run().toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH", "HOME", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR"));
        // The C library would otherwise keep a pool of freed memory for each thread.
        builder.environment().put("MALLOC_ARENA_MAX", "2");
        return builder;
    }
}
