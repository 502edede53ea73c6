package dev.nodgate.policy.team;

import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Freeze;
import dev.nodgate.policy.Glob;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The agents that operators have stopped. Immutable. */
public final class Freezes {
    public static final Freezes NONE = new Freezes(List.of());
    public static final String RULE = "freeze";

    private record Held(Freeze freeze, Glob agents) {
        /** Space around a name cannot be seen, and must not save an agent. */
        boolean covers(String agent) {
            return agents.matches(agent.strip());
        }
    }

    private final List<Held> all;
    private final List<Held> inForce;

    public Freezes(List<Freeze> freezes) {
        all = freezes.stream()
                .map(freeze -> new Held(freeze, Glob.of(freeze.agent())))
                .toList();
        inForce = all.stream().filter(held -> !held.freeze().lifted()).toList();
    }

    public static String explain(Freeze freeze) {
        return "This agent was frozen by " + freeze.frozenBy() + ": " + freeze.reason();
    }

    public Optional<Freeze> on(String agent) {
        for (Held held : inForce) {
            if (held.covers(agent)) return Optional.of(held.freeze());
        }
        return Optional.empty();
    }

    /** Whether a freeze is in force, or came after this request was made. Lifting one revives nothing. */
    public boolean haveStopped(String agent, Instant askedAt) {
        return all.stream()
                .anyMatch(held -> held.covers(agent)
                        && !(held.freeze().lifted() && held.freeze().frozenAt().isBefore(askedAt)));
    }

    public boolean anyWithin(Duration period, Instant now) {
        return !inForce.isEmpty()
                || all.stream()
                        .anyMatch(held -> held.freeze().frozenAt().plus(period).isAfter(now));
    }

    public Freezes after(AuthorityEvent.OfFreezes change) {
        var next = new ArrayList<Freeze>();
        for (Held held : all) {
            Freeze freeze = held.freeze();
            boolean forgotten = freeze.lifted()
                    && freeze.frozenAt().plus(Freeze.REMEMBERED_FOR).isBefore(change.at());
            if (!freeze.agent().equals(change.agent()) && !forgotten) next.add(freeze);
            else if (!forgotten && change instanceof AuthorityEvent.Unfrozen) next.add(freeze.asLifted());
        }
        if (change instanceof AuthorityEvent.Frozen frozen) next.add(frozen.freeze());
        return new Freezes(next);
    }
}
