package dev.nodgate.policy.shell;

import dev.nodgate.policy.shell.syntax.Unreadable;
import java.util.function.Supplier;

/** Bounds the work of following one call, since loops, braces and variables multiply it. */
final class Allowance {
    private static final int MAX_STEPS = 20_000;
    private static final int MAX_CHARACTERS = 8 << 20;
    private static final int MAX_DEPTH = 100;

    private int steps;
    private long characters;
    private int depth;

    String step(Supplier<String> work) {
        if (++steps > MAX_STEPS || depth >= MAX_DEPTH) throw exhausted();
        depth++;
        try {
            return work.get();
        } finally {
            depth--;
        }
    }

    /** Making a string costs more than its length. */
    String spend(String text) {
        spend(text.length() + 64L);
        return text;
    }

    void spend(long cost) {
        characters += cost;
        if (characters > MAX_CHARACTERS) throw exhausted();
    }

    private static Unreadable exhausted() {
        return new Unreadable("it is too long or too deeply nested to follow");
    }
}
