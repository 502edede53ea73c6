package dev.nodgate.policy.call;

import dev.nodgate.events.Ids;
import dev.nodgate.events.json.Json;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A tool call with its real values. It must pass through the masker before it is stored or sent. */
public record Call(
        String agent,
        String tool,
        Json.Obj params,
        Json.@Nullable Obj context,
        @Nullable String run,
        @Nullable String session,
        Map<Prose, String> prose,
        boolean acceptsEdits) {

    /** Empty unless {@code session} could be the id of one of Nodgate's. */
    public Optional<UUID> sessionId() {
        return session == null ? Optional.empty() : Ids.parse(session);
    }

    public Call withParams(Json.Obj other) {
        return new Call(agent, tool, other, context, run, session, prose, acceptsEdits);
    }

    /** Keeps secrets out of any log line that prints a call. */
    @Override
    public String toString() {
        return "Call[...]";
    }
}
