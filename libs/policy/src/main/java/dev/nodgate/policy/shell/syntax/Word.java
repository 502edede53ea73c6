package dev.nodgate.policy.shell.syntax;

import java.util.List;
import java.util.Optional;

/** A word before expansion. */
public record Word(List<Part> parts) {
    public sealed interface Part {}

    public record Text(String value, boolean quoted) implements Part {}

    /** The operation is all that follows the name in braces, such as {@code :-default}. */
    public record Variable(String name, Word operation, boolean quoted) implements Part {}

    public record Substitution(Statement body, boolean quoted) implements Part {}

    /** As in {@code <(command)}. */
    public record Pipe(Statement body) implements Part {}

    public record Arithmetic(Word expression) implements Part {}

    static final Word EMPTY = new Word(List.of());

    static Word quoted(String text) {
        return new Word(List.of(new Text(text, true)));
    }

    /** Its text, if it has no expansion. */
    public Optional<String> literal() {
        var text = new StringBuilder();
        for (Part part : parts) {
            if (!(part instanceof Text piece)) return Optional.empty();
            text.append(piece.value());
        }
        return Optional.of(text.toString());
    }

    public boolean hasQuotes() {
        return parts.stream().anyMatch(part -> part instanceof Text text && text.quoted());
    }
}
