package dev.nodgate.evidence.notes;

import dev.nodgate.evidence.BadEvidence;
import dev.nodgate.evidence.tree.Frontier;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A log's size and root, the root in base64. */
public record Checkpoint(String origin, long size, String root) {
    private static final Pattern FORM =
            Pattern.compile("(?s)([^\\n]+)\\n(0|[1-9]\\d{0,17})\\n([A-Za-z0-9+/]{43}=)\\n.*");

    public static Checkpoint of(String origin, Frontier tree) {
        return new Checkpoint(origin, tree.size(), Base64.getEncoder().encodeToString(tree.root()));
    }

    /** Throws {@link BadEvidence} unless one of the keys has signed it, for its own log. */
    public static Checkpoint open(String note, List<VerifierKey> keys) {
        SignedNote signed = SignedNote.open(note, keys);
        Matcher parts = FORM.matcher(signed.text());
        if (!parts.matches()) throw new BadEvidence("The signed note is not a checkpoint.");
        if (!parts.group(1).equals(signed.signer().name()))
            throw new BadEvidence("The checkpoint is of another log than its key.");
        return new Checkpoint(parts.group(1), Long.parseLong(parts.group(2)), parts.group(3));
    }

    public boolean hasRoot(byte[] hash) {
        return root.equals(Base64.getEncoder().encodeToString(hash));
    }

    public String text() {
        return origin + "\n" + size + "\n" + root + "\n";
    }
}
