package dev.nodgate.cli.mcp.transport;

import dev.nodgate.cli.agents.Child;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.Poll;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** An MCP server that speaks on its standard streams. */
public final class ServerProcess implements AutoCloseable {
    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(10);

    private final Process process;
    private final Thread reader;

    /** It gets none of Nodgate's tokens. */
    public ServerProcess(List<String> command, Consumer<byte[]> onMessage) {
        var child = new Child(command);
        child.environment().remove(DataDir.GATE_TOKEN_VARIABLE);
        child.environment().remove(Upstream.AUTHORIZATION_VARIABLE);
        process = child.startPiped();
        var lines = new Lines(
                onMessage, () -> System.err.println("nodgate: dropped a message of over 64 MiB from the server"));
        reader = new Thread(() -> lines.readAll(process.getInputStream()));
        reader.setDaemon(true);
        reader.start();
    }

    public void send(byte[] message) {
        writeLine(process.getOutputStream(), Lines.asOneLine(message));
    }

    /** A closed stream is not an error here: that side's ending is noticed where it is read. */
    static void writeLine(OutputStream out, byte[] line) {
        synchronized (out) {
            try {
                out.write(line);
                out.write('\n');
                out.flush();
            } catch (IOException e) {
                // See above.
            }
        }
    }

    public CompletableFuture<Process> onExit() {
        return process.onExit();
    }

    /** Closes its input, which tells it to exit, and stops it if it does not. */
    void dismiss() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            // It has gone already.
        }
        if (!Poll.until(() -> !process.isAlive(), TIME_TO_EXIT)) close();
    }

    /** Returns its exit status, once all that it said has been read. */
    int await() throws InterruptedException {
        int status = process.waitFor();
        // Not for ever, since a child of its own may keep the pipe open.
        reader.join(1000);
        return status;
    }

    @Override
    public void close() {
        // Launchers such as npx do not always pass a signal on.
        process.descendants().forEach(ProcessHandle::destroy);
        Child.stop(process);
    }
}
