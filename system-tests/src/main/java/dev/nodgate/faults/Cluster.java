package dev.nodgate.faults;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nodgate.api.Health;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.provision.KafkaProvisioner;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.KafkaProcess;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.cli.stack.Poll;
import dev.nodgate.cli.stack.Ports;
import dev.nodgate.cli.stack.ServiceProcess;
import dev.nodgate.cli.stack.Stack;
import dev.nodgate.events.Service;
import dev.nodgate.events.Topic;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** The parts as {@code up} starts them, with two gates, two approval services and any number of brokers. Nothing restarts by itself. */
public final class Cluster implements AutoCloseable {
    private static final int PORTS_EACH = 20;

    private final Stack stack;
    private final Stack second;
    private final List<Ports> brokers;
    private final Map<String, Member> members = new LinkedHashMap<>();

    /** It takes 20 ports for each broker, and at least 40. */
    public Cluster(Path directory, int firstPort, int brokerCount) {
        stack = Stack.of(DataDir.at(directory), new Ports(firstPort));
        second = new Stack(stack.data(), new Ports(firstPort + PORTS_EACH), stack.secrets());
        brokers = IntStream.range(0, brokerCount)
                .mapToObj(n -> new Ports(firstPort + n * PORTS_EACH))
                .toList();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public void start() throws Exception {
        stack.ports().requireFree();
        second.ports().requireFree();
        stack.data().create();
        stack.writeEnvFiles();
        for (Part part : Part.values()) Files.createDirectories(stack.data().scratch(part));
        for (Ports ports : brokers) addBroker(ports);
        add("postgres", () -> Part.POSTGRES.prepare(stack), () -> Part.POSTGRES.isReady(stack))
                .awaitReady();
        try (Connection admin = admin()) {
            DatabaseProvisioner.provision(admin, stack.secrets()::postgres);
        }
        members.values().forEach(Member::awaitReady);
        new KafkaProvisioner(Topic.DEFAULT_PREFIX, "", (short) brokers.size()).provision(kafkaSettings());
        for (Service service : Service.values()) addService(service.word(), service, stack.ports());
        for (Service service : List.of(Service.APPROVAL, Service.GATE))
            addService(service.word() + "-2", service, second.ports());
        members.values().forEach(Member::awaitReady);

        stack.approvalService().applyPolicy("faults", Traffic.POLICY);
        long version = stack.approvalService().authorityVersion();
        if (!Poll.until(
                () -> gates().stream().allMatch(gate -> Health.of(gate).hasAuthority(version)), Duration.ofMinutes(1)))
            throw new IllegalStateException("The gates did not load the policy");
    }

    private void addBroker(Ports ports) throws Exception {
        String name = brokerName(brokers.indexOf(ports) + 1);
        var node = new Stack(DataDir.at(stack.data().root().resolve(name)), ports, stack.secrets());
        node.data().create();
        Files.createDirectories(node.data().scratch(Part.KAFKA));
        add(name, () -> KafkaProcess.of(node, brokers), () -> Part.KAFKA.isReady(node));
    }

    static String brokerName(int node) {
        return "kafka-" + node;
    }

    private void addService(String name, Service service, Ports ports) throws Exception {
        add(
                name,
                () -> {
                    ProcessBuilder builder = ServiceProcess.replica(stack, service, ports);
                    builder.environment().put("KAFKA_BOOTSTRAP_SERVERS", bootstrapServers());
                    if (service == Service.GATE)
                        builder.environment()
                                .putAll(Map.of(
                                        "NODGATE_GATE_APPROVAL_URL",
                                        ports.url(Service.APPROVAL).toString(),
                                        "NODGATE_GATE_CLAIM_WINDOW",
                                        "6s"));
                    return builder;
                },
                () -> Health.of(ports.url(service)).isUp());
    }

    private Member add(String name, Callable<ProcessBuilder> command, BooleanSupplier ready) throws Exception {
        var member = new Member(name, stack.data().log(name), command, ready);
        members.put(name, member);
        member.start();
        return member;
    }

    List<String> names() {
        return List.copyOf(members.keySet());
    }

    Member member(String name) {
        return requireNonNull(members.get(name), name);
    }

    DataDir data() {
        return stack.data();
    }

    List<URI> gates() {
        return List.of(stack.ports().url(Service.GATE), second.ports().url(Service.GATE));
    }

    /** The first is reached through the dashboard, and the second as the dashboard would. */
    OperatorClient operator(int replica) {
        return replica == 0 ? new OperatorClient(stack.data().dashboard()) : second.approvalService();
    }

    Connection admin() throws SQLException {
        return stack.connectAs(DatabaseProvisioner.ADMIN);
    }

    Map<String, String> kafkaSettings() {
        var settings = new HashMap<>(stack.kafkaSettings(KafkaProvisioner.ADMIN));
        settings.put("bootstrap.servers", bootstrapServers());
        return settings;
    }

    private String bootstrapServers() {
        return brokers.stream().map(ports -> "127.0.0.1:" + ports.kafka()).collect(joining(","));
    }

    @Override
    public synchronized void close() {
        members.values().forEach(Member::retire);
    }
}
