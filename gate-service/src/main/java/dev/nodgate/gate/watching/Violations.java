package dev.nodgate.gate.watching;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Ids;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Store;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.mask.TextMasker;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Records what was stopped or undone on an agent's machine. */
@Singleton
public class Violations {
    public record Recorded(UUID id, ActionEvent.Enforcement outcome, boolean recorded) {}

    private final Store store;

    Violations(Store store) {
        this.store = store;
    }

    public CompletableFuture<Recorded> report(Body body) {
        var outcome = Params.word("outcome", body.requiredName("outcome"), ActionEvent.Enforcement.class);
        String savedAs = body.text("saved_as");
        var event = new ActionEvent.Violated(
                Ids.next(),
                Instant.ofEpochMilli(System.currentTimeMillis()),
                Ids.next(),
                TextMasker.mask(body.requiredName("agent")),
                TextMasker.mask(body.requiredName("tool")),
                outcome,
                TextMasker.mask(body.requiredName("rule")),
                new ActionEvent.Place(
                        TextMasker.mask(body.requiredText("target")),
                        savedAs == null ? null : TextMasker.mask(savedAs)));
        return store.append(event, new Recorded(event.actionId(), outcome, true));
    }
}
