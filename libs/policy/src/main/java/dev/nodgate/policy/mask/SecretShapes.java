package dev.nodgate.policy.mask;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds secrets by their own shape or by fixed words before them. Every pattern runs in linear time. */
final class SecretShapes {
    /** The first group that matched is the secret. A pattern runs only on text that holds a hint, which most does not. */
    private record Shape(Pattern pattern, Hints hints) {
        Shape(String pattern, String... hints) {
            this(Pattern.compile(pattern), new Hints(hints));
        }
    }

    private static final String START = "(?:(?<![\\w-])|(?<=\\\\[nrt]))";
    private static final String VALUE = "(?:'([^'\\n]{1,256}+)'|\"([^\"\\n]{1,256}+)\"|([^\\s'\"`;|&<>()]++))";

    /** The rest of one command, which may go on after a backslash. */
    private static final String ARGUMENTS = "\\b(?:[^\\n;|&]|(?<=\\\\)\\n){0,200}?\\s";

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
            new Shape(START + "((?:npm|hf|nga|ngk|ngo)_[A-Za-z0-9]{30,}+)", "npm_", "hf_", "nga_", "ngk_", "ngo_"),
            new Shape(START + "(whsec_[\\w+/=]{20,}+)", "whsec_"),
            new Shape(START + "(SG\\.[\\w-]{16,}+\\.[\\w-]{16,}+)", "sg."),
            new Shape(START + "(eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+)", "eyj"),
            new Shape("hooks\\.slack\\.com/(?:services|workflows|triggers)/([\\w/]{20,}+)", "hooks.slack"),
            new Shape("(?i)[?&](?:sig|signature|x-amz-signature)=([\\w%+/=-]{16,}+)", "sig=", "signature="),
            // After a port and one of / ? #, an @ no longer ends the user's part, and masking would show the wrong
            // host.
            new Shape("://[^\\s:/@'\"?#]{0,256}+:(?!\\d*+[/?#\\\\])([^\\s'\"`]{1,256})@", "://"),
            new Shape("(?i)\\bbearer ++(?=[\\w.~+/-]{0,64}[\\d_.-]\\w|\\w{16})([\\w.~+/=-]{8,}+)", "bearer "),
            new Shape(
                    "(?i)authorization[\"']?+[:=] *+[\"']?+(?:basic|token|bearer|apikey) ++([\\w.~+/=-]++)",
                    "authorization"),
            new Shape(
                    "(?i)(?:\\G(?!^);|cookie: *+[\\w.-]{1,64}+=[^\\s;'\"]{0,4096}+;) ?+[\\w.-]{1,64}+=([^\\s;'\"]++)",
                    "cookie:"),
            new Shape("(?i)\\b(?:password|identified by) ++'([^'\\n]{1,256}+)'", "password '", "identified by"),
            new Shape("(?i)<\\w{0,32}(?:password|secret|token|api_?key)>([^<\\s]++)<", "</"),
            new Shape(
                    "(?i)name\"?+: *+\"?+\\w{0,64}(?:password|_pass|secret|token|_key)\"?+,?+\\s{1,64}+\"?+value\"?+: *+"
                            + VALUE,
                    "value"),
            new Shape("\\bcurl" + ARGUMENTS + "(?:-u ?|--user[ =])['\"]?+[^\\s:'\"]{0,256}+:" + VALUE, "curl"),
            new Shape("\\b(?:mysql\\w*+|mariadb)" + ARGUMENTS + "-p(?!\\d++:\\d)" + VALUE, "mysql", "mariadb"),
            new Shape(
                    "\\b(?:sshpass -p ?+|docker login" + ARGUMENTS + "-p |redis-cli" + ARGUMENTS + "-a )" + VALUE,
                    "sshpass",
                    "docker login",
                    "redis-cli"),
            new Shape("\\baws_(?:secret_access_key|session_token) ++(?!=)" + VALUE, "aws_s"));

    /** Its lines are found one by one, since a diff or a string literal puts other text between them. */
    private static final Pattern PRIVATE_KEY = Pattern.compile("-----BEGIN [A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----");

    private static final Pattern BASE64 = Pattern.compile(
            "\\\\[nr]|([A-Za-z0-9+/]++=*+)(?=([\\s\"'+>-]{0,16}(?:\\\\[nr]){0,2}[\\s\"'+>-]{0,16}END )?)");
    private static final Pattern PATH = Pattern.compile("\\+?(/[a-z]+/|(/|[a-z]).{0,38}$)");

    private SecretShapes() {}

    static void find(String text, Hints.Text outline, List<Suspect> found) {
        for (Shape shape : SHAPES) {
            if (!shape.hints().areIn(outline)) continue;
            for (Matcher match = shape.pattern().matcher(text); match.find(); ) {
                int group = 1;
                while (match.start(group) < 0) group++;
                var secret = new Span(match.start(group), match.end(group));
                found.add(new Suspect(secret, secret.before(Suspect.SHELL_SYNTAX, text), null));
            }
        }
        if (outline.lowerCase().contains("private key")) findPrivateKeys(text, found);
    }

    /** Only what looks like base64 is taken, so the markers cannot be wrapped around something else to hide it. */
    private static void findPrivateKeys(String text, List<Suspect> found) {
        Matcher header = PRIVATE_KEY.matcher(text);
        for (int from = 0; header.find(from); ) {
            int footer = text.indexOf("-----END ", header.end());
            from = footer < 0 ? text.length() : footer;
            for (Matcher run = BASE64.matcher(text).region(header.end(), from).useTransparentBounds(true);
                    run.find(); ) {
                String line = run.group(1);
                if (line == null || line.equals(Ascii.toLowerCase(line))) continue;
                boolean isLast = line.endsWith("=") || (run.group(2) != null && !line.startsWith("/"));
                if (isLast || (line.length() >= 16 && !PATH.matcher(line).lookingAt())) {
                    var secret = new Span(run.start(), run.end());
                    found.add(new Suspect(secret, secret, null));
                }
            }
        }
    }
}
