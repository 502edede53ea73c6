package dev.nodgate.cli.stack;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.events.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** How a service is started, with only its own credentials. */
public final class ServiceProcess {
    private ServiceProcess() {}

    public static ProcessBuilder of(Stack stack, Service service) throws IOException {
        ProcessBuilder builder = stack.process(Jvm.command(
                stack.data(),
                Part.valueOf(service.name()),
                "-jar",
                Host.serviceJar(service).toString()));
        Map<String, String> environment = builder.environment();
        // The user's own settings for this service, such as its limits.
        environment.putAll(Maps.filterKeys(
                System.getenv(), name -> name.matches("(NODGATE_" + service.name() + "|OTEL|QUARKUS_LOG)_.*")));
        if (service == Service.NOTIFY) {
            // The service runs in another directory than the one that these were typed in.
            Maps.filterKeys(System.getenv(), ServiceProcess::isForNotifications)
                    .forEach((name, value) -> environment.put(
                            name,
                            name.endsWith("_FILE") && !value.isEmpty()
                                    ? Path.of(value).toAbsolutePath().toString()
                                    : value));
        }
        environment.putAll(listening(stack.ports(), service));
        environment.putAll(common(stack, service));
        environment.putAll(own(stack, service));
        stack.kafkaSettings(service.word())
                .forEach((name, value) ->
                        environment.put("KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_'), value));
        return builder;
    }

    /** One more, on other ports. */
    public static ProcessBuilder replica(Stack stack, Service service, Ports ports) throws IOException {
        ProcessBuilder builder = of(stack, service);
        builder.environment().putAll(listening(ports, service));
        return builder;
    }

    private static Map<String, String> listening(Ports ports, Service service) {
        return Map.of(
                "QUARKUS_HTTP_HOST",
                Host.LOOPBACK,
                "QUARKUS_HTTP_PORT",
                String.valueOf(ports.http(service)),
                "QUARKUS_MANAGEMENT_HOST",
                Host.LOOPBACK,
                "QUARKUS_MANAGEMENT_PORT",
                String.valueOf(ports.metrics(service)));
    }

    /** No other part, and no agent, may see these. */
    public static boolean isForNotifications(String variable) {
        return variable.matches("NODGATE_(SLACK|WEBHOOK|SMTP|MAIL)_.*");
    }

    private static Map<String, String> common(Stack stack, Service service) throws IOException {
        String role = DatabaseProvisioner.role(service);
        String owner = DatabaseProvisioner.owner(service);
        return Map.of(
                // The other parts need cores too, and fewer loops mean fewer wake-ups.
                "QUARKUS_VERTX_EVENT_LOOPS_POOL_SIZE",
                String.valueOf(Math.max(1, Runtime.getRuntime().availableProcessors() / 2)),
                "NODGATE_RESTORE_MARK",
                new RestoreMark(stack.data()).value(),
                "QUARKUS_DATASOURCE_JDBC_URL",
                stack.jdbcUrl(),
                "QUARKUS_DATASOURCE_USERNAME",
                role,
                "QUARKUS_DATASOURCE_PASSWORD",
                stack.secrets().postgres(role),
                "QUARKUS_FLYWAY_USERNAME",
                owner,
                "QUARKUS_FLYWAY_PASSWORD",
                stack.secrets().postgres(owner));
    }

    private static Map<String, String> own(Stack stack, Service service) {
        Secrets secrets = stack.secrets();
        Ports ports = stack.ports();
        return switch (service) {
            case GATE ->
                Map.of(
                        "NODGATE_GATE_TOKEN",
                        secrets.agentToken(),
                        "NODGATE_GATE_PROTECTED_DIRECTORIES",
                        protectedDirectories(stack),
                        "NODGATE_GATE_HASH_KEY",
                        secrets.hashKey(),
                        "NODGATE_GATE_APPROVAL_URL",
                        ports.url(Service.APPROVAL).toString(),
                        "NODGATE_GATE_AUTHORITY_TOKEN",
                        secrets.authorityToken());
            case APPROVAL ->
                Map.of(
                        "NODGATE_CALLER_KEY", secrets.callerKey(service),
                        "NODGATE_APPROVAL_AUTHORITY_TOKEN", secrets.authorityToken());
            case AUDIT ->
                Map.of(
                        "NODGATE_CALLER_KEY",
                        secrets.callerKey(service),
                        "NODGATE_AUDIT_CHECKPOINT_TOKEN",
                        secrets.checkpointToken(),
                        "NODGATE_AUDIT_DIRECTORY",
                        asSetting(stack.data().root().resolve("audit").toString()));
            case NOTIFY ->
                Map.of(
                        "NODGATE_CALLER_KEY",
                        secrets.callerKey(service),
                        "NODGATE_NOTIFY_AUDIT_URL",
                        ports.url(Service.AUDIT).toString(),
                        "NODGATE_NOTIFY_CHECKPOINT_TOKEN",
                        secrets.checkpointToken(),
                        "NODGATE_NOTIFY_DASHBOARD_URL",
                        requireNonNullElse(
                                System.getenv("NODGATE_NOTIFY_DASHBOARD_URL"),
                                ports.url(Service.DASHBOARD).toString()));
            case DASHBOARD ->
                ImmutableMap.<String, String>builder()
                        .put("NODGATE_DASHBOARD_SESSION_KEY", secrets.sessionKey())
                        .put(
                                "NODGATE_DASHBOARD_GATE_URL",
                                ports.url(Service.GATE).toString())
                        .put("NODGATE_DASHBOARD_DEMO_TOKEN", secrets.agentToken())
                        .putAll(Map.of(
                                "NODGATE_DASHBOARD_URL", ports.url(service).toString(),
                                "NODGATE_DASHBOARD_OPERATOR_TOKEN", secrets.operatorToken(),
                                "NODGATE_DASHBOARD_OPERATOR_NAME", Host.localOperator(),
                                "NODGATE_DASHBOARD_APPROVAL_URL",
                                        ports.url(Service.APPROVAL).toString(),
                                "NODGATE_DASHBOARD_APPROVAL_KEY", secrets.callerKey(Service.APPROVAL),
                                "NODGATE_DASHBOARD_AUDIT_URL",
                                        ports.url(Service.AUDIT).toString(),
                                "NODGATE_DASHBOARD_AUDIT_KEY", secrets.callerKey(Service.AUDIT),
                                "NODGATE_DASHBOARD_NOTIFY_URL",
                                        ports.url(Service.NOTIFY).toString(),
                                "NODGATE_DASHBOARD_NOTIFY_KEY", secrets.callerKey(Service.NOTIFY)))
                        .buildOrThrow();
        };
    }

    private static String protectedDirectories(Stack stack) {
        String own =
                asSetting(stack.data().root().toString().replace("\\", "\\\\").replace(",", "\\,"));
        String more = System.getenv("NODGATE_GATE_PROTECTED_DIRECTORIES");
        return more == null ? own : own + "," + more;
    }

    /** A dollar sign would start an expression. */
    private static String asSetting(String text) {
        return text.replace("$", "\\$");
    }
}
