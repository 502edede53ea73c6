package dev.nodgate.gate.sessions;

import com.google.common.cache.CacheBuilder;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.gate.authority.Speaker;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.mask.TextMasker;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Opens, keeps up and closes sessions. */
@Singleton
public class Sessions {
    public static final String FORGOTTEN = "seen_at < now() - interval '7 days'";

    /** A call counts as a sign of life, but is recorded as one only this often. */
    private static final Duration NOTED_FOR = Duration.ofSeconds(60);

    private final Map<UUID, Boolean> justNoted = CacheBuilder.newBuilder()
            .expireAfterWrite(NOTED_FOR)
            .maximumSize(100_000)
            .<UUID, Boolean>build()
            .asMap();
    private final Store store;

    Sessions(Store store) {
        this.store = store;
    }

    public CompletableFuture<Session> open(Body body) {
        return open(Session.opened(body));
    }

    /** One that is already open is only seen again. */
    public CompletableFuture<Session> open(Session session) {
        justNoted.put(session.id(), true);
        return store.change(
                tx -> save(tx, find(tx, session.id()).filter(Session::open).isPresent(), session));
    }

    public CompletableFuture<Session> heartbeat(UUID id, Body body, Speaker speaker) {
        String agent = body.name("agent");
        return store.change(tx -> {
            Session session = existing(tx, id, agent, speaker);
            if (!session.open()) throw new Problem(409, "session_closed", "This session is closed. Open a new one.");
            return save(tx, true, session.updatedBy(body));
        });
    }

    public CompletableFuture<Session> close(UUID id, @Nullable String agent, Speaker speaker) {
        justNoted.remove(id);
        return store.change(tx -> {
            Session session = existing(tx, id, agent, speaker);
            return session.open() ? save(tx, true, session.closed()) : session;
        });
    }

    /** For a hook's call, whose session may have started before the hook could say so. Nothing waits for this. */
    public void keepOpen(Session session) {
        if (!justNoted.containsKey(session.id())) {
            var unused = open(session);
        }
    }

    /** Nothing waits for this, and a session that is unknown or closed is ignored. */
    public void noteCall(Call call) {
        call.sessionId().filter(id -> justNoted.putIfAbsent(id, true) == null).ifPresent(id -> {
            var unused =
                    heartbeat(id, new Body(new Json.Obj(Map.of("agent", new Json.Str(call.agent())))), Speaker.SHARED);
        });
    }

    private static Session existing(Tx tx, UUID id, @Nullable String agent, Speaker speaker) {
        return find(tx, id)
                .filter(session -> speaker.speaksFor(session.agent()))
                .filter(session -> agent == null || session.agent().equals(TextMasker.mask(agent)))
                .orElseThrow(() -> Problem.notFound("This agent has no session with this id."));
    }

    private static Optional<Session> find(Tx tx, UUID id) {
        return tx.sql()
                .select("select state from sessions where id = ?", id)
                .map(Database.json(Session.class))
                .findOne();
    }

    private static Session save(Tx tx, boolean wasOpen, Session session) {
        tx.sql().execute("""
                insert into sessions values (?, ?, ?)
                on conflict (id) do update set seen_at = excluded.seen_at, state = excluded.state""", session.id(), tx.now(), Wire.bytes(session));
        tx.publish(session.event(wasOpen, tx.moment()));
        return session;
    }
}
