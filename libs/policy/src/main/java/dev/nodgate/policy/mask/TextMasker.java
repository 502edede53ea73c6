package dev.nodgate.policy.mask;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Masks the secrets within one piece of text. */
public final class TextMasker {
    public static final String MASK = "[masked]";

    /** Nothing shorter holds both a secret and a sign that it is one. */
    private static final int MIN_LENGTH = 6;

    private TextMasker() {}

    public static String mask(String text) {
        return cover(text, find(text, false));
    }

    /** The secrets in the text. They may overlap. */
    static List<Span> find(String text, boolean isCommand) {
        if (text.length() < MIN_LENGTH) return List.of();
        var outline = Hints.Text.of(text);
        var found = new ArrayList<Suspect>(0);
        SecretShapes.find(text, outline, found);
        if (NamedSecrets.mayBeIn(outline)) new NamedSecrets(text, isCommand).find(found);
        if (found.isEmpty()) return List.of();
        Function<Suspect, Span> maskable = isCommand ? new ShellLiterals(text)::maskable : Suspect::inert;
        return found.stream().map(maskable).filter(span -> span.length() > 0).toList();
    }

    static String cover(String text, List<Span> secrets) {
        if (secrets.isEmpty()) return text;
        var masked = new StringBuilder();
        int done = 0;
        for (Span secret :
                secrets.stream().sorted(Comparator.comparingInt(Span::start)).toList()) {
            if (secret.start() > done || masked.isEmpty())
                masked.append(text, done, secret.start()).append(MASK);
            done = Math.max(done, secret.end());
        }
        return masked.append(text, done, text.length()).toString();
    }
}
