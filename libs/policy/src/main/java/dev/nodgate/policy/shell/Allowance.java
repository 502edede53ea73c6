package dev.nodgate.policy.shell;

import dev.nodgate.policy.shell.syntax.Unreadable;
import java.util.function.Supplier;

/** Bounds the work of following one call, since loops, braces and variables multiply it. */
final class Allowance {
    private static final int MAX_STEPS = 20_000;
    private static final int MAX_DEPTH = 100;

    private final long maxCharacters;
    private int steps;
    private long characters;
    private int depth;

    Allowance(int commandLength) {
        maxCharacters = (512 << 10) + 8L * commandLength;
    }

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
        if (characters > maxCharacters) throw exhausted();
    }

    private static Unreadable exhausted() {
        return new Unreadable("it is too long or too deeply nested to follow");
    }
}
