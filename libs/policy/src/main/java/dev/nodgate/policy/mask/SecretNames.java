package dev.nodgate.policy.mask;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.regex.Pattern;

/** Tells from a field's, variable's or option's name whether its value is a secret. Only the ending counts. */
final class SecretNames {
    /** Any value is a secret, however short. */
    private static final List<String> PASSWORDS = List.of(
            "password",
            "passwords",
            "passwd",
            "passphrase",
            "passcode",
            "secret",
            "passwordconfirmation",
            "passwordconfirm",
            "secretstring",
            "secretvalue",
            "secretkeybase");

    private static final List<String> KEYS = List.of(
            "token",
            "apikey",
            "apikeys",
            "accesskey",
            "secretkey",
            "privatekey",
            "signingkey",
            "encryptionkey",
            "accountkey",
            "masterkey",
            "licensekey",
            "authkey",
            "sshkey",
            "authorization",
            "credential",
            "credentials",
            "cookie",
            "secrets");

    /** These also end ordinary words and names ("bypass", "OLDPWD"), so they must stand apart. */
    private static final Pattern SHORT_FORMS =
            Pattern.compile("(?:^|[^A-Za-z])(?:pass|pwd|pw)$|_(?:PASS|PWD|PW)$|[a-z](?:Pass|Pwd)$");

    /** Shorter values under a name like "token" are words that an approver needs to see, such as a currency. */
    private static final int MIN_KEY_LENGTH = 8;

    private SecretNames() {}

    static boolean holdsSecret(String name, int valueLength) {
        if (valueLength == 0 || name.length() < 2 || name.startsWith("--no-") || name.startsWith("--ask-"))
            return false;
        String letters = lastLetters(name);
        for (String ending : PASSWORDS) {
            if (letters.endsWith(ending)) return true;
        }
        if (letters.endsWith("pass") || letters.endsWith("pwd") || letters.endsWith("pw")) {
            return SHORT_FORMS.matcher(name).find();
        }
        if (valueLength < MIN_KEY_LENGTH) return false;
        if (name.endsWith("_KEY") && !name.endsWith("PUBLIC_KEY")) return true;
        for (String ending : KEYS) {
            if (letters.endsWith(ending)) return true;
        }
        return false;
    }

    /** Whether the members of an object of this name are secrets whatever they are called, as in {@code password.old}. */
    static boolean holdsOnlySecrets(String name) {
        return name.equalsIgnoreCase("password")
                || name.equalsIgnoreCase("passwords")
                || name.equalsIgnoreCase("secrets");
    }

    private static String lastLetters(String name) {
        var letters = new StringBuilder();
        for (int i = Math.max(0, name.length() - 24); i < name.length(); i++) {
            char c = Ascii.toLowerCase(name.charAt(i));
            if (c >= 'a' && c <= 'z') letters.append(c);
        }
        return letters.toString();
    }
}
