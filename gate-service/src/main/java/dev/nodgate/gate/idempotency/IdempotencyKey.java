package dev.nodgate.gate.idempotency;

import dev.nodgate.events.json.Wire;
import dev.nodgate.gate.actions.Answer;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** One agent's key on one endpoint, with the call that it came with. Both are digests. */
public record IdempotencyKey(String key, String call) {
    public static final String FORGOTTEN = "at < now() - interval '24 hours'";

    /** Long enough to recover a lost answer; after it, a repeat could only be a second run. */
    private static final Duration PROCEED_REPEATS_FOR = Duration.ofSeconds(60);

    public static IdempotencyKey of(String endpoint, String agent, String key, String... call) {
        return new IdempotencyKey(Digests.of(endpoint, agent, key), Digests.of(call));
    }

    /** Throws {@link Problem} if the key was first used with another call. */
    public Optional<Answer> replay(Tx tx) {
        return tx.sql()
                .select("select answer, call, at from idempotency where key = ? and not " + FORGOTTEN, key)
                .map((row, context) -> {
                    if (!row.getString(2).equals(call)) {
                        throw new Problem(
                                422, "idempotency_key_reused", "This Idempotency-Key was used with another call.");
                    }
                    Instant staleAt = row.getTimestamp(3).toInstant().plus(PROCEED_REPEATS_FOR);
                    Answer first = Wire.read(row.getBytes(1), Answer.class);
                    return tx.now().isBefore(staleAt) ? first.asReplay() : first.asStaleReplay();
                })
                .findOne();
    }

    public void remember(Tx tx, Answer answer) {
        tx.sql().execute("""
                insert into idempotency values (?, ?, ?, ?)
                on conflict (key) do update set call = excluded.call, at = excluded.at, answer = excluded.answer""", key, call, tx.now(), Wire.bytes(answer));
    }
}
