package dev.nodgate.cli.mcp.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.cli.mcp.Gatekeeper;
import dev.nodgate.cli.mcp.Message;
import dev.nodgate.cli.mcp.Replies;
import dev.nodgate.cli.mcp.Route;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The proxy as a command that stands in for the server's. */
public final class StdioProxy implements Route {
    private final OutputStream toClient = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    private final Gatekeeper gatekeeper;
    private final ServerProcess server;

    public StdioProxy(Gatekeeper gatekeeper, List<String> command) {
        this.gatekeeper = gatekeeper;
        server = new ServerProcess(command, line -> answer(gatekeeper.fromServer(this, line)));
    }

    /** Returns the server's exit status. */
    public int run() throws InterruptedException {
        var reader = new Thread(() -> {
            var tooLong = new Message.Unreadable(Replies.INVALID_REQUEST, "it is larger than 64 MiB");
            new Lines(this::fromClient, () -> answer(tooLong.reply())).readAll(System.in);
            gatekeeper.finishAsking();
            server.dismiss();
        });
        reader.setDaemon(true);
        reader.start();
        // Calls are withdrawn before the server is stopped, which can take seconds.
        try (server;
                gatekeeper) {
            return server.await();
        }
    }

    private void fromClient(byte[] line) {
        if (line.length < 80 && new String(line, UTF_8).isBlank()) return;
        try {
            gatekeeper.fromClient(Message.fromClient(line), this);
        } catch (Message.Unreadable e) {
            answer(e.reply());
        }
    }

    @Override
    public String scope() {
        return "";
    }

    @Override
    public void toServer(byte[] message) {
        server.send(message);
    }

    @Override
    public void answer(byte[] response) {
        ServerProcess.writeLine(toClient, response);
    }

    @Override
    public void keepAlive(byte @Nullable [] progress) {
        if (progress != null) answer(progress);
    }
}
