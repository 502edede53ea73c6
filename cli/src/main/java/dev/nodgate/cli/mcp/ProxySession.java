package dev.nodgate.cli.mcp;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.cli.AgentClient;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.JsonHttp;
import dev.nodgate.cli.agents.AgentIdentity;
import dev.nodgate.cli.agents.Git;
import dev.nodgate.client.ToolCall;
import dev.nodgate.events.VisibleText;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** The proxy's session at the gate, and the names under which it asks. A gate that is down does not stop the proxy. */
public final class ProxySession implements AutoCloseable {
    private static final String KIND = "mcp";

    private static final Duration HEARTBEAT = Duration.ofSeconds(30);
    private static final Duration FIRST_TRY = Duration.ofSeconds(2);

    private final AgentClient gate;
    private final String agent;
    private final String server;
    private final String run;
    private final CountDownLatch tried = new CountDownLatch(1);
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread heart = new Thread(this::live);
    private volatile @Nullable UUID id;

    public ProxySession(Endpoint endpoint, String server, String run) {
        agent = AgentIdentity.name(KIND);
        gate = new AgentClient(endpoint, agent);
        this.server = server;
        this.run = run;
        heart.setDaemon(true);
        heart.start();
    }

    ToolCall describe(Invocation invocation, boolean acceptsEdits) {
        boolean unused = Uninterruptibles.awaitUninterruptibly(tried, FIRST_TRY);
        ToolCall call = ToolCall.ofJson(agent, server + "." + invocation.tool(), invocation.argumentsJson())
                .run(run);
        if (acceptsEdits) call = call.acceptingEdits();
        UUID session = id;
        return session == null ? call : call.session(session.toString());
    }

    @Override
    public void close() {
        closing.countDown();
        Uninterruptibles.joinUninterruptibly(heart, FIRST_TRY);
    }

    private void live() {
        do {
            attempt(this::beat);
            tried.countDown();
        } while (!Uninterruptibles.awaitUninterruptibly(closing, HEARTBEAT));
        UUID session = id;
        if (session != null) attempt(() -> gate.closeSession(session));
    }

    private void beat() {
        UUID session = id;
        if (session == null) id = gate.openSession(KIND, Git.here().root(), List.of());
        else gate.heartbeat(session);
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (Failure e) {
            if (e instanceof JsonHttp.Refusal refusal && !refusal.code().equals("unauthorized")) id = null;
            System.err.println("nodgate: " + VisibleText.of(String.valueOf(e.getMessage())));
        }
    }
}
