package dev.nodgate.policy.mask;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds secrets by their own shape or by fixed words before them. Every pattern runs in linear time. */
final class SecretShapes {
    /** The first group is the secret. A pattern runs only on text that holds a hint, which most text does not. */
    private record Shape(Pattern pattern, List<String> hints) {
        Shape(String pattern, String... hints) {
            this(Pattern.compile(pattern), List.of(hints));
        }
    }

    private static final String START = "(?<![\\w-])";
    private static final String WORD = "[^\\s'\"`;|&<>()]";
    private static final List<Shape> SHAPES = List.of(
            new Shape(START + "((?:AKIA|ASIA)[0-9A-Z]{16})\\b", "akia", "asia"),
            new Shape(
                    START + "(gh[pousr]_\\w{20,}+|github_pat_\\w{20,}+)",
                    "ghp_",
                    "gho_",
                    "ghu_",
                    "ghs_",
                    "ghr_",
                    "_pat_"),
            new Shape(START + "((?:xox[a-z]|xapp)-[\\w-]{10,}+)", "xox", "xapp-"),
            new Shape(START + "(sk-(?=[\\w-]{0,64}[0-9A-Z])[\\w-]{20,}+)", "sk-"),
            new Shape(START + "([sr]k_(?:live|test)_\\w{10,}+)", "k_live_", "k_test_"),
            new Shape(START + "((?:glpat-|AIza|ya29\\.|pypi-AgE)[\\w-]{20,}+)", "glpat-", "aiza", "ya29.", "pypi-"),
            new Shape(START + "((?:npm|hf|nga|ngo)_[A-Za-z0-9]{30,}+)", "npm_", "hf_", "nga_", "ngo_"),
            new Shape(START + "(whsec_[\\w+/=]{20,}+)", "whsec_"),
            new Shape(START + "(SG\\.[\\w-]{16,}+\\.[\\w-]{16,}+)", "sg."),
            new Shape(START + "(eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+)", "eyj"),
            new Shape("hooks\\.slack\\.com/(?:services|workflows|triggers)/([\\w/]{20,}+)", "hooks.slack"),
            new Shape("://[^\\s:/@'\"]{0,256}+:([^\\s/'\"`]{1,256})@", "://"),
            new Shape("(?i)\\bbearer ++(?=[\\w.~+/-]{0,64}[\\d_.-]\\w|\\w{16})([\\w.~+/=-]{8,}+)", "bearer "),
            new Shape(
                    "(?i)authorization[\"']?+[:=] *+[\"']?+(?:basic|token|bearer|apikey) ++([\\w.~+/=-]++)",
                    "authorization"),
            new Shape(
                    "\\bcurl\\b[^\\n;|&]{0,512}? (?:-u ?|--user[ =])['\"]?+[^\\s:'\"]{0,256}+:(" + WORD + "++)",
                    "curl"),
            new Shape("\\b(?:mysql\\w*+|mariadb)\\b[^\\n;|&]{0,512}? -p['\"]?+(" + WORD + "++)", "mysql", "mariadb"),
            new Shape(
                    "\\b(?:sshpass|docker login)\\b[^\\n;|&]{0,256}? -p ?+['\"]?+(" + WORD + "++)",
                    "sshpass",
                    "docker login"));

    private static final Pattern PRIVATE_KEY = Pattern.compile("-----BEGIN [A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----");
    private static final Pattern KEY_LINE = Pattern.compile(
            "(?:\\s|\\\\[nr])++(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\\n\\\\]{0,256}+|([A-Za-z0-9+/=]++))");

    private SecretShapes() {}

    static void find(String text, String lowerCase, List<Span> found) {
        for (Shape shape : SHAPES) {
            if (!hasAny(lowerCase, shape.hints())) continue;
            Matcher match = shape.pattern().matcher(text);
            while (match.find()) found.add(new Span(match.start(1), match.end(1), null));
        }
        if (lowerCase.contains("private key")) findPrivateKeys(text, found);
    }

    /** Only lines of base64 are taken, so the markers cannot be wrapped around something else to hide it. */
    private static void findPrivateKeys(String text, List<Span> found) {
        Matcher header = PRIVATE_KEY.matcher(text);
        Matcher line = KEY_LINE.matcher(text);
        while (header.find()) {
            for (int at = header.end(); line.region(at, text.length()).lookingAt(); at = line.end()) {
                String base64 = line.group(1);
                if (base64 == null) continue;
                if (!base64.endsWith("=") && base64.equals(Ascii.toLowerCase(base64))) break;
                found.add(new Span(line.start(1), line.end(1), null));
            }
        }
    }

    static boolean hasAny(String text, List<String> hints) {
        for (String hint : hints) {
            if (text.contains(hint)) return true;
        }
        return false;
    }
}
