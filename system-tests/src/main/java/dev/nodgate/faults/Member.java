package dev.nodgate.faults;

import static java.util.Objects.requireNonNull;

import dev.nodgate.cli.stack.Poll;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One process of a cluster. */
public final class Member {
    private final String name;
    private final Callable<ProcessBuilder> command;
    private final BooleanSupplier ready;
    private final Path log;
    private @Nullable Process process;
    private boolean retired;

    public Member(String name, Path log, Callable<ProcessBuilder> command, BooleanSupplier ready) {
        this.name = name;
        this.log = log;
        this.command = command;
        this.ready = ready;
    }

    public String name() {
        return name;
    }

    public Path log() {
        return log;
    }

    public synchronized void start() throws Exception {
        if (retired) throw new IllegalStateException(name + " has been stopped for good");
        process = command.call()
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    public void awaitReady() {
        if (!Poll.until(() -> !running().isAlive() || ready.getAsBoolean(), Duration.ofMinutes(3))
                || !running().isAlive()) throw new IllegalStateException(name + " did not start; see " + log);
    }

    /** With its children, as a power cut would. */
    public synchronized void kill() {
        if (process == null) return;
        Signals.toFamily("KILL", process.toHandle());
        process.onExit().join();
        process = null;
    }

    /** A shutdown hook calls this, while a fault may be about to start it again. */
    public synchronized void retire() {
        retired = true;
        kill();
    }

    void signal(String signal) {
        Signals.toFamily(signal, running().toHandle());
    }

    private synchronized Process running() {
        return requireNonNull(process, name);
    }
}
