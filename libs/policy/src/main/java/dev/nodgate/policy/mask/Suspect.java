package dev.nodgate.policy.mask;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text that looks like a secret.
 *
 * @param inert the part of it that cannot be code, whatever stands around it
 * @param variable the name that it is assigned to, where that is all that makes it look secret
 */
record Suspect(Span whole, Span inert, @Nullable String variable) {
    /** What ends a word, or starts an expansion, in a shell. */
    static final Pattern SHELL_SYNTAX = Pattern.compile("[\\s;|&<>()`]|\\$[({]|\\$[A-Z_]{2,}\\b");
}
