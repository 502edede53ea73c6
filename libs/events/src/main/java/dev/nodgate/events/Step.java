package dev.nodgate.events;

import java.util.List;

/** What a state machine returns: the next state, and the events that must commit with it. */
public record Step<S>(S state, List<Event> events) {
    public static <S> Step<S> to(S state, Event... events) {
        return new Step<>(state, List.of(events));
    }
}
