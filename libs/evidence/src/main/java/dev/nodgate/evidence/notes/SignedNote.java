package dev.nodgate.evidence.notes;

import com.google.common.base.CharMatcher;
import dev.nodgate.evidence.BadEvidence;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A text that one of the given keys has signed. */
public record SignedNote(String text, VerifierKey signer) {
    static final String MARK = "— ";
    private static final Pattern SIGNATURE = Pattern.compile(MARK + "(\\S+) ([A-Za-z0-9+/]{91}=)");
    private static final int ID_BYTES = 4;

    /** Signatures by other keys are skipped. Throws {@link BadEvidence}. */
    public static SignedNote open(String note, List<VerifierKey> keys) {
        List<String> lines = linesOf(note).toList();
        int gap = lines.lastIndexOf("");
        if (gap < 0 || gap == lines.size() - 1 || !lines.get(gap + 1).startsWith(MARK))
            throw new BadEvidence("The checkpoint is not a signed note in UTF-8.");
        String text = String.join("\n", lines.subList(0, gap)) + "\n";
        for (String line : lines.subList(gap + 1, lines.size())) {
            Matcher parts = SIGNATURE.matcher(line);
            if (!parts.matches()) continue;
            byte[] signature = Base64.getDecoder().decode(parts.group(2));
            for (VerifierKey key : keys) {
                if (!key.name().equals(parts.group(1))
                        || !key.id().equals(HexFormat.of().formatHex(signature, 0, ID_BYTES))) continue;
                if (key.verifies(text, Arrays.copyOfRange(signature, ID_BYTES, signature.length)))
                    return new SignedNote(text, key);
                throw new BadEvidence("The checkpoint's signature is wrong: it was changed after it was signed.");
            }
        }
        throw new BadEvidence("The checkpoint was not signed by this key.");
    }

    /** As it was before an editor added a byte-order mark, carriage returns or blank space. */
    static Stream<String> linesOf(String saved) {
        return CharMatcher.whitespace()
                .or(CharMatcher.is('\uFEFF'))
                .trimFrom(saved)
                .lines()
                .map(String::strip);
    }
}
