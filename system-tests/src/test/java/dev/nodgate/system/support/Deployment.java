package dev.nodgate.system.support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ObjectArrays;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.nodgate.api.Health;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.cli.stack.Ports;
import dev.nodgate.cli.stack.Stack;
import dev.nodgate.policy.file.PolicyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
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

    public Deployment() throws IOException {
        data = DataDir.at(Files.createTempDirectory(SCRATCH, "my data"));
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
                    + ThreadLocalRandom.current().nextInt(4980);
            if (IntStream.range(base, base + 20).noneMatch(Ports::isListening)) return new Ports(base);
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
        return Cli.start(
                settings,
                ObjectArrays.concat(
                        arguments, new String[] {"--data", data.root().toString()}, String.class));
    }

    public String welcome() {
        return welcome;
    }

    public DataDir data() {
        return data;
    }

    public Ports ports() {
        return ports;
    }

    public Stack stack() {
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

    public void sqlAs(String role, String statement) throws SQLException {
        try (Connection connection = stack().connectAs(role);
                Statement sql = connection.createStatement()) {
            sql.execute(statement);
        }
    }

    public ProcessHandle process(Part part) {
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
        signal("STOP", Stream.of(process));
        try {
            signal("STOP", process.children());
            meanwhile.run();
        } finally {
            signal("CONT", Stream.concat(process.children(), Stream.of(process)));
        }
    }

    private static void signal(String name, Stream<ProcessHandle> processes) {
        String ids = processes.map(process -> " " + process.pid()).collect(joining());
        Cli.startCommand(Map.of(), List.of("sh", "-c", "kill -" + name + ids)).finish();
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
