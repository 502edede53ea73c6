package dev.nodgate.gate.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.events.AgentHost;
import dev.nodgate.events.Status;
import dev.nodgate.gate.actions.ActionWaiters;
import dev.nodgate.gate.actions.Answer;
import dev.nodgate.gate.actions.Claims;
import dev.nodgate.gate.actions.Endings;
import dev.nodgate.gate.asking.Ask;
import dev.nodgate.gate.asking.Judge;
import dev.nodgate.gate.sessions.Session;
import dev.nodgate.gate.sessions.Sessions;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.http.Params;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.mask.TextMasker;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.UnaryOperator;

/** Asks, waits, claims and reports on a hook's behalf. */
@Singleton
public class Hooks {
    /** For a caller that waits in one request. It is below the timeout that {@code hook install} gives a host. */
    private static final Duration HOLD = Duration.ofMinutes(10);

    /** Well within the script's usual timeout. */
    private static final Duration SCRIPT_PATIENCE = Duration.ofSeconds(5);

    private final Judge judge;
    private final Claims claims;
    private final Endings endings;
    private final ActionWaiters waiters;
    private final Sessions sessions;
    private final HookCalls calls;
    private final ExecutorService workers;

    Hooks(
            Judge judge,
            Claims claims,
            Endings endings,
            ActionWaiters waiters,
            Sessions sessions,
            HookCalls calls,
            ExecutorService workers) {
        this.judge = judge;
        this.claims = claims;
        this.endings = endings;
        this.waiters = waiters;
        this.sessions = sessions;
        this.calls = calls;
        this.workers = workers;
    }

    /**
     * Handles one event. {@code whileConnected} gives a wait up if the caller hangs up, and {@code requireRoom} throws
     * if a call cannot be taken.
     */
    public CompletableFuture<HookReply> handle(
            AgentHost addressed,
            Origin origin,
            Body body,
            UnaryOperator<CompletableFuture<Answer>> whileConnected,
            Runnable requireRoom) {
        var event = HookEvent.of(addressed, body);
        String agent = origin.agent(event.host());
        String directory = event.directory();
        boolean needsPlace = event.stage() == HookEvent.Stage.BEFORE || event.stage() == HookEvent.Stage.START;
        if (needsPlace && origin.isScript() && directory != null && !origin.hasLookedAt(directory)) {
            return CompletableFuture.completedFuture(new HookReply(HookReply.Verb.LOOK, directory));
        }
        Optional<Session> own = ownSession(event, origin, agent);
        CompletableFuture<?> noted = CompletableFuture.completedFuture(own);
        switch (event.stage()) {
            case BEFORE -> {
                requireRoom.run();
                own.ifPresent(sessions::keepOpen);
                return new Gating(event, origin, origin.withNeighbours(call(event, origin, agent, own)), whileConnected)
                        .reply();
            }
            case AFTER, FAILED -> noted = calls.report(HookCalls.key(agent, event), agent, event.result());
            case START -> noted = own.isPresent() ? sessions.open(own.get()) : noted;
            case END -> noted = own.isPresent() ? sessions.close(own.get().id(), agent, origin.speaker()) : noted;
        }
        return noted.thenApply(done -> HookReply.silence(event.host()));
    }

    /** Under {@code nodgate run}, the session is that command's to open and close. */
    private static Optional<Session> ownSession(HookEvent event, Origin origin, String agent) {
        String hostsId = event.session();
        if (hostsId == null || origin.get("Session") != null) return Optional.empty();
        UUID id = UUID.nameUUIDFromBytes(Digests.of(agent, hostsId).getBytes(UTF_8));
        return Optional.of(Session.opened(id, agent, event.host().word(), origin.worktree(), List.of()));
    }

    private static Call call(HookEvent event, Origin origin, String agent, Optional<Session> own) {
        HostTools.Mapped mapped = HostTools.map(event);
        String session = own.map(opened -> opened.id().toString()).orElse(origin.get("Session"));
        return new Call(
                agent,
                mapped.tool(),
                mapped.params(),
                origin.context(event.directory()),
                event.session(),
                session,
                mapped.prose(),
                false);
    }

    /** One call on its way to a verdict. */
    private final class Gating {
        private final HookEvent event;
        private final Origin origin;
        private final Call call;
        private final UnaryOperator<CompletableFuture<Answer>> whileConnected;

        Gating(HookEvent event, Origin origin, Call call, UnaryOperator<CompletableFuture<Answer>> whileConnected) {
            this.event = event;
            this.origin = origin;
            this.call = call;
            this.whileConnected = whileConnected;
        }

        CompletableFuture<HookReply> reply() {
            String rejoined = origin.get("Action");
            CompletableFuture<Answer> standing = rejoined == null
                    ? ask()
                    : waiters.await(Params.actionId(rejoined), Duration.ZERO, origin.speaker());
            return standing.thenCompose(this::conclude);
        }

        private CompletableFuture<Answer> ask() {
            Duration patience = origin.isScript() && origin.get("Patient") == null ? SCRIPT_PATIENCE : Ask.PATIENT;
            // Cursor may send one call through two hooks, and a person should be asked once.
            return judge.judge(
                    new Ask(call, origin.speaker(), null, List.of(), event.host() == AgentHost.CURSOR, patience));
        }

        private CompletableFuture<HookReply> conclude(Answer answer) {
            if (answer.proceed()) {
                return calls.remember(HookCalls.key(call.agent(), event), answer.id())
                        .thenApply(saved -> HookReply.pass(event.host(), answer.decidedBy()));
            }
            return switch (answer.status()) {
                case PENDING ->
                    origin.isScript()
                            ? CompletableFuture.completedFuture(new HookReply(
                                    HookReply.Verb.WAIT, answer.id().toString()))
                            : hold(answer.id());
                // The key lets a claim whose answer was lost be repeated, by this call alone.
                case APPROVED, CLAIMED ->
                    CompletableFuture.completedFuture(
                                    Digests.of(answer.id().toString(), HookCalls.key(call.agent(), event)))
                            .thenComposeAsync(key -> claims.claim(answer.id(), call, origin.speaker(), key), workers)
                            .thenCompose(this::conclude);
                default ->
                    CompletableFuture.completedFuture(HookReply.deny(
                            event.host(),
                            answer.message()
                                    + (answer.status() == Status.BLOCKED
                                            ? " You are the agent " + TextMasker.mask(call.agent()) + "."
                                            : "")));
            };
        }

        private CompletableFuture<HookReply> hold(UUID id) {
            return whileConnected
                    .apply(waiters.await(id, HOLD, origin.speaker()))
                    .thenApply(answer -> Optional.of(answer).filter(ended -> ended.status() != Status.PENDING))
                    .exceptionally(hungUp -> Optional.empty())
                    .thenCompose(ended -> ended.map(CompletableFuture::completedFuture)
                            .orElseGet(() -> endings.withdraw(id, origin.speaker())))
                    .thenCompose(this::conclude);
        }
    }
}
