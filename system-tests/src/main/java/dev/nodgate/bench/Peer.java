package dev.nodgate.bench;

import com.google.common.base.Stopwatch;
import dev.nodgate.cli.stack.Poll;
import dev.nodgate.cli.stack.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Another server, started beside Nodgate and asked the same calls. */
record Peer(String name, Process process, int port, List<Load.Request> requests) implements AutoCloseable {
    static Peer start(String name, Path directory, int port, List<Load.Request> requests, String... command)
            throws IOException {
        Path log = directory.resolve(name + ".log");
        var peer = new Peer(
                name,
                new ProcessBuilder(command)
                        .directory(directory.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start(),
                port,
                requests);
        if (Poll.until(() -> Ports.isListening(port), Duration.ofSeconds(30))) return peer;
        peer.close();
        throw new IOException(name + " did not start: " + Files.readString(log));
    }

    Figures measure(int connections, Duration length) throws IOException {
        var clock = Stopwatch.createStarted();
        return Figures.of(Load.run(port, requests, connections, length).latencies(), clock.elapsed());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
