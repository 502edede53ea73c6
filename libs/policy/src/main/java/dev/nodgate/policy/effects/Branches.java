package dev.nodgate.policy.effects;

import java.util.regex.Pattern;

/** Branch names. */
public final class Branches {
    /** Stands for a branch that the call does not name. */
    public static final String ANY = "*";

    private static final Pattern IN_FULL = Pattern.compile("^(refs/)?heads/");

    private Branches() {}

    public static String plain(String name) {
        return IN_FULL.matcher(name).replaceFirst("");
    }
}
