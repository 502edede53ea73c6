package dev.nodgate.cli.commands;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.cli.AgentClient;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.agents.AgentIdentity;
import dev.nodgate.cli.agents.Child;
import dev.nodgate.cli.agents.Git;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.watch.Watcher;
import dev.nodgate.events.VisibleText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = {
            "Run a coding agent in a governed session, and exit with its status.",
            "A change to the git worktree that is out of bounds is saved under .git/nodgate/reverted and undone."
        })
public final class Run implements Callable<Integer> {
    private static final Duration ROUND_PAUSE = Duration.ofMillis(300);
    private static final Duration HEARTBEAT = Duration.ofSeconds(60);
    private static final Duration LAST_ROUND_PATIENCE = Duration.ofSeconds(15);

    @Parameters(paramLabel = "AGENT", arity = "1..*", description = "The agent's command and its arguments, after --.")
    private List<String> command = new ArrayList<>();

    @Option(
            names = "--scope",
            paramLabel = "TOKEN",
            description = "A scope that the session claims. It grants nothing. Repeatable.")
    private List<String> scopes = new ArrayList<>();

    @Mixin
    private final DataOption data = new DataOption();

    private final CountDownLatch agentEnded = new CountDownLatch(1);

    @Override
    public Integer call() throws IOException {
        var child = new Child(command);
        Endpoint endpoint = data.agentsGate();
        String kind = AgentIdentity.kindOf(command.get(0));
        String agent = AgentIdentity.name(kind);
        var gate = new AgentClient(endpoint, agent);
        Git git = Git.here();
        Optional<Path> worktree = git.worktree();
        if (worktree.isEmpty()) System.err.println("nodgate: this is not a git worktree, so no files are watched.");
        Watcher watcher = worktree.isPresent() ? new Watcher(gate, worktree.get()) : null;
        return Child.interruptedBySignal(() -> {
            try (watcher) {
                UUID session = gate.openSession(kind, git.root(), scopes);
                child.environment()
                        .putAll(Map.of(
                                AgentIdentity.VARIABLE,
                                agent,
                                AgentIdentity.SESSION_VARIABLE,
                                session.toString(),
                                "NODGATE_WORKTREE",
                                git.root().toString(),
                                DataDir.GATE_URL_VARIABLE,
                                endpoint.url().toString(),
                                DataDir.GATE_TOKEN_VARIABLE,
                                requireNonNullElse(endpoint.token(), "")));
                return supervise(child, gate, session, watcher);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private int supervise(Child child, AgentClient gate, UUID session, @Nullable Watcher watcher) {
        Thread heart = repeat(HEARTBEAT, "the session cannot be kept up", () -> gate.heartbeat(session));
        Thread watch = watcher == null
                ? null
                : repeat(ROUND_PAUSE, "changes cannot be checked just now", () -> watcher.round(false));
        Child.leaveCtrlCToIt();
        int status = child.run();
        agentEnded.countDown();
        Uninterruptibles.joinUninterruptibly(heart);
        if (watch != null) Uninterruptibles.joinUninterruptibly(watch);
        boolean checked = watcher == null || lastRound(watcher);
        attempt(() -> gate.closeSession(session)).ifPresent(cause -> warn("the session was not closed", cause));
        return checked || status != 0 ? status : Failure.NEGATIVE;
    }

    private static boolean lastRound(Watcher watcher) {
        Instant giveUpAt = Instant.now().plus(LAST_ROUND_PATIENCE);
        while (true) {
            Optional<String> failure = attempt(() -> watcher.round(true));
            if (failure.isEmpty()) return true;
            if (Instant.now().isAfter(giveUpAt)) {
                warn("the last changes were NOT checked; review them with \"git status\"", failure.get());
                return false;
            }
            Uninterruptibles.sleepUninterruptibly(ROUND_PAUSE);
        }
    }

    private interface Task {
        void run() throws IOException;
    }

    /** In a large worktree the pause grows, so that watching takes at most a fifth of a core. */
    private Thread repeat(Duration pause, String trouble, Task task) {
        var thread = new Thread(() -> {
            int failures = 0;
            for (Duration next = pause; !Uninterruptibles.awaitUninterruptibly(agentEnded, next); ) {
                var took = Stopwatch.createStarted();
                Optional<String> failure = attempt(task);
                failures = failure.isPresent() ? failures + 1 : 0;
                // One failure is usually a file that vanished as it was read.
                if (failures == 3) warn(trouble, failure.orElseThrow());
                next = Comparators.max(pause, took.elapsed().multipliedBy(4));
            }
        });
        thread.start();
        return thread;
    }

    private static Optional<String> attempt(Task task) {
        try {
            task.run();
            return Optional.empty();
        } catch (IOException | RuntimeException e) {
            return Optional.of(e instanceof Failure ? String.valueOf(e.getMessage()) : e.toString());
        }
    }

    private static void warn(String trouble, String cause) {
        System.err.println(VisibleText.of("nodgate: " + trouble + ": " + cause));
    }
}
