package dev.nodgate.system.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.nodgate.api.Health;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.EnvFile;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.cli.stack.Ports;
import dev.nodgate.cli.stack.Stack;
import dev.nodgate.events.Service;
import dev.nodgate.faults.Signals;
import dev.nodgate.policy.file.PolicyFile;
import dev.nodgate.system.compose.Composition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The packaged product, started by {@code nodgate up} in a directory whose path has a space in it. */
public final class Deployment implements AutoCloseable {
    public static final Path SCRATCH = scratch();

    private final DataDir data;
    private final Ports ports = freePorts();
    private Map<String, String> settings = Map.of();
    private String welcome = "";
    private Path script = Host.script();
    private boolean composed;

    public Deployment() throws IOException {
        data = DataDir.at(Files.createTempDirectory(SCRATCH, "my data"));
    }

    /** Tests that need its processes, ports or passwords are skipped. */
    static Deployment of(Composition composition) throws IOException {
        var deployment = new Deployment();
        deployment.composed = true;
        EnvFile.write(
                deployment.data.agentEnv(),
                Map.of(
                        "NODGATE_URL",
                        composition.gate().toString(),
                        "NODGATE_TOKEN",
                        composition.gate().token()));
        EnvFile.write(
                deployment.data.operatorEnv(),
                Map.of(
                        "NODGATE_DASHBOARD_URL",
                        composition.dashboard().toString(),
                        "NODGATE_OPERATOR_TOKEN",
                        composition.dashboard().token()));
        return deployment;
    }

    public Deployment fromThePackage() {
        script = Installed.directory().resolve("bin/nodgate");
        return this;
    }

    private void assumeEmbedded() {
        assumeTrue(!composed, "It reaches inside the parts that \"up\" starts");
    }

    private static Path scratch() {
        Path scratch = Host.home().resolve("system-tests/target/scratch");
        scratch.toFile().mkdirs();
        return scratch;
    }

    /** Below the range from which the system picks ports for outgoing connections. Each test JVM has its own part. */
    public static Ports freePorts() {
        while (true) {
            int base = 15_000
                    + 5000 * Integer.getInteger("nodgate.fork", 1)
                    + ThreadLocalRandom.current().nextInt(4960);
            if (IntStream.range(base, base + 40).noneMatch(Ports::isListening)) return new Ports(base);
        }
    }

    public Deployment with(Map<String, String> environment) {
        settings = environment;
        return this;
    }

    public Cli.Result tryUp(String... options) {
        return cli(
                Stream.concat(Stream.of("up", "--detach", "--port", String.valueOf(ports.base())), Stream.of(options))
                        .toArray(String[]::new));
    }

    public Deployment up(String... options) {
        Cli.Result result = tryUp(options);
        assertThat(result.status()).as(result.output()).isZero();
        welcome = result.output();
        return this;
    }

    public Cli.Result cli(String... arguments) {
        return start(arguments).finish();
    }

    public Cli start(String... arguments) {
        var command = new ArrayList<>(Lists.asList(script.toString(), arguments));
        command.addAll(List.of("--data", data.root().toString()));
        return Cli.startCommand(settings, command);
    }

    public String welcome() {
        return welcome;
    }

    public DataDir data() {
        return data;
    }

    public Ports ports() {
        assumeEmbedded();
        return ports;
    }

    public Stack stack() {
        assumeEmbedded();
        return Stack.of(data, ports);
    }

    public Http gate() {
        return Http.at(data.gate().url()).bearing(data.gate().token());
    }

    public Agent newAgent(String prefix) {
        return new Agent(prefix + "-" + UUID.randomUUID(), gate());
    }

    public Operations operator() {
        return new Operations(
                Http.at(data.dashboard().url()).bearing(data.dashboard().token()));
    }

    /** Publishes a policy, and returns once the gate has it. */
    public void apply(String source) {
        new OperatorClient(data.dashboard())
                .applyPolicy(PolicyFile.parse(source).name(), source);
        awaitAuthority();
    }

    /** Returns once the gate has every change made so far. */
    public void awaitAuthority() {
        awaitAuthority(gate());
    }

    public void awaitAuthority(Http replica) {
        long version = new OperatorClient(data.dashboard()).authorityVersion();
        await().until(() -> Health.of(replica.base()).hasAuthority(version));
    }

    public String metrics(Service service) {
        return Http.metricsAt(ports().metrics(service));
    }

    public void sqlAs(String role, String statement) throws SQLException {
        try (Connection connection = stack().connectAs(role);
                Statement sql = connection.createStatement()) {
            sql.execute(statement);
        }
    }

    public ProcessHandle process(Part part) {
        assumeEmbedded();
        return part.process(data).orElseThrow();
    }

    /** Kills it outright, and returns once the supervisor has it ready again. */
    public void killAndAwait(Part part) {
        ProcessHandle killed = process(part);
        killed.destroyForcibly();
        await().until(() ->
                part.process(data).filter(now -> now.pid() != killed.pid()).isPresent() && part.isReady(stack()));
    }

    /** Freezes a part, and its children, while {@code meanwhile} runs. */
    public void whilePaused(Part part, Runnable meanwhile) {
        ProcessHandle process = process(part);
        Signals.toFamily("STOP", process);
        try {
            meanwhile.run();
        } finally {
            Signals.toFamily("CONT", process);
        }
    }

    /** The logs stay, for whoever looks into a failure. */
    @Override
    public void close() throws IOException {
        cli("down");
        for (String bulky : List.of("postgres", "kafka")) {
            Path directory = data.root().resolve(bulky);
            if (Files.exists(directory)) MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
