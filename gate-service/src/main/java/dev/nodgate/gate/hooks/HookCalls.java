package dev.nodgate.gate.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.store.Store;
import dev.nodgate.policy.call.CanonicalJson;
import dev.nodgate.policy.mask.TextMasker;
import jakarta.inject.Singleton;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Remembers which action let a host's call run, until the host reports its result. */
@Singleton
public class HookCalls {
    public static final String FORGOTTEN = "at < now() - interval '24 hours'";

    private final Store store;

    HookCalls(Store store) {
        this.store = store;
    }

    static String key(String agent, HookEvent event) {
        String id = event.callId();
        String call = id != null ? id : new String(CanonicalJson.of(event.input()), UTF_8);
        return Digests.of(agent, requireNonNullElse(event.session(), ""), event.tool(), call);
    }

    CompletableFuture<Integer> remember(String key, UUID action) {
        return store.change(tx -> tx.sql()
                .execute("insert into hook_calls values (?, ?, ?) on conflict do nothing", key, action, tx.now()));
    }

    /** The latest is taken, since an earlier one may have been refused at the host's own prompt. With none, the call ran ungated. */
    CompletableFuture<UUID> report(String key, String agent, ActionEvent.Result outcome) {
        return store.change(tx -> {
            UUID action =
                    tx.sql().select("""
                            delete from hook_calls where key = ? and action_id = (
                              select action_id from hook_calls where key = ? order by at desc limit 1)
                            returning action_id""", key, key).mapTo(UUID.class).findOne().orElseGet(tx.moment()::newId);
            tx.publish(
                    new ActionEvent.Reported(tx.moment().newId(), tx.now(), action, TextMasker.mask(agent), outcome));
            return action;
        });
    }
}
