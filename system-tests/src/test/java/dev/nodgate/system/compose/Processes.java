package dev.nodgate.system.compose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.net.InetAddresses;
import dev.nodgate.api.Health;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.EnvFile;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.KafkaBroker;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.cli.stack.Ports;
import dev.nodgate.cli.stack.Stack;
import dev.nodgate.events.Service;
import dev.nodgate.faults.Member;
import dev.nodgate.system.support.Installed;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;

/**
 * The compose file with no engine: the package's programs, with the file's commands and variables. Each container's name
 * resolves to a loopback address of its own, so the ports stay as they are. Only paths are moved.
 */
public final class Processes implements Composition {
    private static final List<String> HOSTS =
            List.of("postgres", "kafka", "gate", "approval", "audit", "notify", "dashboard");

    private final String network = "127." + (1 + ThreadLocalRandom.current().nextInt(250)) + ".0.";
    private final Path installed = Installed.directory();
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final ComposeFile file;
    private final DataDir data;

    public Processes(ComposeFile file, Path directory) throws Exception {
        this.file = file;
        data = DataDir.at(directory);
        data.create();
        Files.write(hostsFile(), Lists.transform(HOSTS, host -> address(host) + " " + host));
        try {
            start();
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    private void start() throws Exception {
        launch("kafka", this::kafka, () -> listens("kafka", 9092));
        startPostgres();
        members.values().forEach(Member::awaitReady);
        finish("provision");
        for (Service service : Service.values())
            launch(
                    service.word(),
                    () -> container(service.word()),
                    () -> Health.of(url(service.word(), 8080)).isUp());
        members.values().forEach(Member::awaitReady);
        finish("demo");
    }

    private void startPostgres() throws Exception {
        ComposeFile.Container postgres = file.services().get("postgres");
        EnvFile.write(
                data.root().resolve("secrets.env"),
                Map.of("postgres.postgres", postgres.environment().get("POSTGRES_PASSWORD")));
        launch(
                "postgres",
                () -> {
                    ProcessBuilder builder = Part.POSTGRES.prepare(Stack.of(data, new Ports(1)));
                    builder.command().addAll(List.of("--port=5432", "--listen_addresses=" + address("postgres")));
                    builder.command()
                            .addAll(postgres.command()
                                    .subList(1, postgres.command().size()));
                    return builder;
                },
                () -> listens("postgres", 5432));
        await().ignoreExceptions().untilAsserted(() -> {
            try (Connection admin = connectAsAdmin("postgres")) {
                admin.createStatement()
                        .execute("create database " + postgres.environment().get("POSTGRES_DB"));
            }
        });
    }

    Connection connectAsAdmin(String database) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://" + address("postgres") + "/" + database,
                "postgres",
                file.variables().get("POSTGRES_PASSWORD"));
    }

    /** The image turns each KAFKA_A_B into the property a.b. */
    private ProcessBuilder kafka() throws IOException {
        var settings = new Properties();
        file.services()
                .get("kafka")
                .environment()
                .forEach((name, value) -> settings.put(
                        name.replace("KAFKA_", "").toLowerCase(Locale.ROOT).replace('_', '.'), moved(value)));
        Path properties = data.root().resolve("kafka.properties");
        try (var out = Files.newOutputStream(properties)) {
            settings.store(out, null);
        }
        return onNetwork(new ProcessBuilder(
                Host.java(),
                "-cp",
                installed.resolve("lib/nodgate.jar").toString(),
                KafkaBroker.class.getName(),
                properties.toString()));
    }

    private ProcessBuilder container(String name) {
        ComposeFile.Container container = file.services().get(name);
        var builder = new ProcessBuilder(Lists.newArrayList(
                Iterables.concat(List.of("env"), Lists.transform(container.command(), this::moved))));
        Map<String, String> environment = builder.environment();
        environment.keySet().retainAll(Set.of("PATH", "JAVA_HOME"));
        environment.put(
                "PATH",
                installed.resolve("bin") + ":" + Path.of(Host.java()).getParent() + ":" + environment.get("PATH"));
        container.environment().forEach((variable, value) -> {
            if (value != null) environment.put(variable, moved(value));
        });
        if (HOSTS.contains(name))
            environment.putAll(Map.of("QUARKUS_HTTP_HOST", address(name), "QUARKUS_MANAGEMENT_HOST", address(name)));
        return onNetwork(builder.directory(data.root().toFile()));
    }

    private ProcessBuilder onNetwork(ProcessBuilder builder) {
        builder.environment()
                .merge(
                        "JDK_JAVA_OPTIONS",
                        "-XX:TieredStopAtLevel=1 -Djdk.net.hosts.file=" + hostsFile(),
                        (own, added) -> own + " " + added);
        return builder;
    }

    private String moved(String text) {
        return text.replace("/opt/nodgate", installed.toString())
                .replace("/var/lib/", data.root() + "/")
                .replace("$$", "$");
    }

    private void launch(String name, Callable<ProcessBuilder> command, BooleanSupplier ready) throws Exception {
        var member = new Member(name, data.log(name), command, ready);
        members.put(name, member);
        member.start();
    }

    /** Runs a container that ends. */
    void finish(String name) throws IOException {
        Process process = container(name).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
    }

    String address(String host) {
        return network + (2 + HOSTS.indexOf(host));
    }

    URI url(String host, int port) {
        return URI.create("http://" + address(host) + ":" + port);
    }

    Path log(String name) {
        return members.get(name).log();
    }

    private boolean listens(String host, int port) {
        try {
            new Socket(InetAddresses.forString(address(host)), port).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private Path hostsFile() {
        return data.root().resolve("hosts");
    }

    @Override
    public Endpoint gate() {
        return new Endpoint(url("gate", 8080), file.variables().get("NODGATE_TOKEN"));
    }

    @Override
    public Endpoint dashboard() {
        return new Endpoint(url("dashboard", 8080), file.variables().get("NODGATE_OPERATOR_TOKEN"));
    }

    @Override
    public void close() {
        members.values().forEach(Member::kill);
    }
}
