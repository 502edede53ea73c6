package dev.nodgate.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.nodgate.api.Health;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.PolicySource;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.provision.KafkaProvisioner;
import dev.nodgate.events.Service;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Starts the stack's parts, restarts any that dies, and stops them all when this process is asked to stop. */
public final class Supervisor {
    public static final String READY = "Nodgate is ready";

    private static final Duration START_PATIENCE = Duration.ofMinutes(3);
    private static final Duration CHECK_EVERY = Duration.ofMillis(500);

    /** A part that keeps dying is started no more often than this. */
    private static final Duration RESTART_SPACING = Duration.ofSeconds(3);

    private static final long MAX_LOG_BYTES = 16 << 20;
    private static final int LOG_LINES_SHOWN = 15;

    private record Running(Process process, Instant since) {}

    private final Stack stack;
    private final Map<Part, Running> running = new ConcurrentHashMap<>();
    private final Stopwatch clock = Stopwatch.createStarted();
    private boolean stopping;

    private Supervisor(Stack stack) {
        this.stack = stack;
    }

    /** Never returns, unless it fails. */
    public static void run(DataDir data, Ports ports, List<PolicySource> policies, Runnable whenReady)
            throws Exception {
        FileChannel lock = SupervisorLock.acquire(data);
        if (Shutdown.stopParts(data)) System.out.println("Stopped the parts that a killed run left behind.");
        ports.requireFree();
        var supervisor = new Supervisor(Stack.of(data, ports));
        Runtime.getRuntime().addShutdownHook(new Thread(supervisor::stop));
        supervisor.start(policies);
        whenReady.run();
        while (lock.isOpen()) {
            Thread.sleep(CHECK_EVERY.toMillis());
            supervisor.restartTheDead();
        }
    }

    private void start(List<PolicySource> policies) throws Exception {
        System.out.println("Starting Nodgate in " + stack.data().root());
        stack.writeEnvFiles();
        launch(Part.KAFKA);
        launch(Part.POSTGRES);
        awaitReady(Part.POSTGRES);
        try (Connection admin = stack.connectAs(DatabaseProvisioner.ADMIN)) {
            DatabaseProvisioner.provision(admin, stack.secrets()::postgres);
        }
        for (Part service : Part.services()) launch(service);
        awaitReady(Part.KAFKA);
        KafkaProvisioner.EMBEDDED.provision(stack.kafkaSettings(KafkaProvisioner.ADMIN));
        for (Part service : Part.services()) awaitReady(service);
        long version = new StartingPolicies(stack.approvalService()).install(policies);
        await(Part.GATE, () -> Health.of(stack.ports().url(Service.GATE)).hasAuthority(version));
        System.out.printf(Locale.ROOT, "%s (%.1f s).%n", READY, clock.elapsed().toMillis() / 1000.0);
    }

    private void awaitReady(Part part) {
        await(part, () -> part.isReady(stack));
        System.out.printf("  %-10s ready on port %d%n", part.word(), part.port(stack.ports()));
    }

    private void await(Part part, BooleanSupplier condition) {
        BooleanSupplier unlessDead = () -> {
            running.forEach((other, run) -> {
                if (!run.process().isAlive()) throw withLog(other, "stopped while starting");
            });
            return condition.getAsBoolean();
        };
        if (!Poll.until(unlessDead, START_PATIENCE)) throw withLog(part, "was not ready in time");
    }

    private Failure withLog(Part part, String what) {
        Path log = stack.data().log(part.word());
        try {
            List<String> lines = new String(Files.readAllBytes(log), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("\tat "))
                    .toList();
            String last = String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size()));
            return new Failure(part.word() + " " + what + ". The end of " + log + ":\n" + last);
        } catch (IOException e) {
            return new Failure(part.word() + " " + what + ", and " + log + " cannot be read");
        }
    }

    private synchronized void launch(Part part) throws IOException, InterruptedException {
        if (stopping) return;
        Path log = stack.data().log(part.word());
        if (log.toFile().length() > MAX_LOG_BYTES) {
            Files.move(log, log.resolveSibling(log.getFileName() + ".1"), StandardCopyOption.REPLACE_EXISTING);
        }
        Path scratch = stack.data().scratch(part);
        MoreFiles.deleteDirectoryContents(Files.createDirectories(scratch), RecursiveDeleteOption.ALLOW_INSECURE);
        Process process = part.prepare(stack)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        PidFile.write(stack.data().pidFile(part.word()), process.pid());
        running.put(part, new Running(process, Instant.now()));
    }

    private synchronized void restartTheDead() throws InterruptedException {
        for (var entry : running.entrySet()) {
            Running run = entry.getValue();
            if (stopping
                    || run.process().isAlive()
                    || Instant.now().isBefore(run.since().plus(RESTART_SPACING))) continue;
            System.out.printf(
                    "%s stopped with status %d; starting it again.%n",
                    entry.getKey().word(), run.process().exitValue());
            try {
                launch(entry.getKey());
            } catch (IOException e) {
                entry.setValue(new Running(run.process(), Instant.now()));
                System.out.println("That failed: " + e.getMessage());
            }
        }
    }

    private synchronized void stop() {
        stopping = true;
        Shutdown.stopParts(stack.data());
        stack.data().pidFile(SupervisorLock.NAME).toFile().delete();
    }
}
