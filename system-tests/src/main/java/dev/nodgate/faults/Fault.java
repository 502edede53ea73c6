package dev.nodgate.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * One thing that goes wrong, and is put right after {@code length}.
 *
 * @param member empty where it strikes no one process
 */
public record Fault(Kind kind, String member, Duration length) {
    public enum Kind {
        KILL,
        PAUSE,
        DROP_REPLIES,
        DUPLICATE_RECORDS,
        UNREADABLE_RECORDS
    }

    /** Longer than the timeouts of requests, of Kafka's producers and of idle transactions. */
    private static final Duration LONG = Duration.ofSeconds(12);

    /** Dealt from shuffled decks, so that a long run has each kind on each member equally often. */
    static List<Fault> schedule(long seed, int count, List<String> members) {
        var random = new Random(seed);
        var faults = new ArrayList<Fault>();
        while (faults.size() < count) {
            var deck = new ArrayList<Fault>();
            for (Kind kind : Kind.values()) {
                for (String member : kind == Kind.KILL || kind == Kind.PAUSE ? members : List.of("", "")) {
                    boolean isLong = kind == Kind.PAUSE && random.nextInt(8) == 0;
                    deck.add(new Fault(kind, member, isLong ? LONG : Duration.ofMillis(200 + random.nextInt(1800))));
                }
            }
            Collections.shuffle(deck, random);
            faults.addAll(deck);
        }
        return faults.subList(0, count);
    }

    String label() {
        return (kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + member).strip();
    }
}
