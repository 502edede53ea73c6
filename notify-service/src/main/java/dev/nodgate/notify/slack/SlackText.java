package dev.nodgate.notify.slack;

import dev.nodgate.events.VisibleText;

/** Makes text safe for Slack, so that it can never mention a channel, make a link or break a limit. */
final class SlackText {
    static final int MAX_HEADER = 150;
    static final int MAX_SECTION = 3000;
    static final int MAX_FIELD = 2000;

    private static final String CUT = "… (cut)";

    private SlackText() {}

    static String escape(String text) {
        return VisibleText.of(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** Escaped, and visibly cut if it is then longer than {@code limit}. */
    static String fit(String text, int limit) {
        var fitted = new StringBuilder();
        int lastFit = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            fitted.append(escape(Character.toString(text.codePointAt(at))));
            if (fitted.length() > limit) return fitted.substring(0, lastFit) + CUT;
            if (fitted.length() <= limit - CUT.length()) lastFit = fitted.length();
        }
        return fitted.toString();
    }
}
