package dev.nodgate.kit.store;

import dev.nodgate.events.Event;

/** A bean that hears of each event once it is on disk. It runs on the thread that commits, so it must be quick. */
public interface CommitListener {
    void committed(Event event);
}
