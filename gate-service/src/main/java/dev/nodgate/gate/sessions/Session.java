package dev.nodgate.gate.sessions;

import dev.nodgate.events.Ids;
import dev.nodgate.events.Moment;
import dev.nodgate.events.SessionEvent;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.mask.TextMasker;
import dev.nodgate.policy.walls.WallInput;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A session, with its secrets masked. */
public record Session(
        UUID id, String agent, String kind, @Nullable String worktree, List<String> scopes, boolean open) {
    public static Session opened(UUID id, String agent, String kind, @Nullable String worktree, List<String> scopes) {
        return new Session(
                id,
                TextMasker.mask(agent),
                TextMasker.mask(kind),
                worktree == null ? null : TextMasker.mask(worktree),
                scopes,
                true);
    }

    static Session opened(Body body) {
        return opened(Ids.next(), body.requiredName("agent"), body.requiredName("kind"), null, List.of())
                .updatedBy(body);
    }

    Session updatedBy(Body body) {
        return new Session(
                id,
                agent,
                kind,
                body.has("worktree") ? WallInput.worktree(body) : worktree,
                body.has("scopes") ? WallInput.scopes(body) : scopes,
                open);
    }

    Session closed() {
        return new Session(id, agent, kind, worktree, scopes, false);
    }

    SessionEvent event(boolean wasOpen, Moment moment) {
        var claims = new SessionEvent.Claims(worktree, scopes);
        if (!open) return new SessionEvent.Closed(moment.newId(), moment.now(), id, agent, kind, claims);
        return wasOpen
                ? new SessionEvent.Seen(moment.newId(), moment.now(), id, agent, kind, claims)
                : new SessionEvent.Opened(moment.newId(), moment.now(), id, agent, kind, claims);
    }
}
