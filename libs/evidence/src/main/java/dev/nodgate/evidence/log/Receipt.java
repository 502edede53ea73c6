package dev.nodgate.evidence.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.google.common.collect.Lists;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.BadEvidence;
import dev.nodgate.evidence.notes.Checkpoint;
import dev.nodgate.evidence.notes.VerifierKey;
import dev.nodgate.evidence.tree.Inclusion;
import dev.nodgate.evidence.tree.Subtrees;
import dev.nodgate.evidence.tree.TreeHasher;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;

/**
 * One action's entries, each with the proof that it is in the checkpoint's log. It cannot show that there are no others.
 *
 * @param entries also each erasure that covers one of them
 */
@JsonPropertyOrder("receipt_for")
public record Receipt(UUID receiptFor, String checkpoint, List<Proven> entries) {
    /** The line is as in an export, and the proof's hashes are in base64. */
    public record Proven(long index, String line, List<String> proof) {
        public static Proven of(long index, LogLine line, Subtrees tree, long size) {
            return new Proven(
                    index,
                    new String(line.bytes(), UTF_8),
                    Lists.transform(Inclusion.prove(tree, index, size), Base64.getEncoder()::encodeToString));
        }
    }

    /** Returns the action's leaves. Throws {@link BadEvidence}. */
    public static List<Leaf> verify(byte[] json, List<VerifierKey> keys) {
        try {
            return Wire.read(json, Receipt.class).verify(keys);
        } catch (UncheckedIOException | IllegalArgumentException | NullPointerException e) {
            throw new BadEvidence("The file is not a whole receipt. To verify an export, give --checkpoint.");
        }
    }

    private List<Leaf> verify(List<VerifierKey> keys) {
        Checkpoint signed = Checkpoint.open(checkpoint, keys);
        var leaves = new TreeMap<Long, Leaf>();
        var missing = new TreeSet<Long>();
        for (Proven entry :
                entries.stream().sorted(Comparator.comparingLong(Proven::index)).toList()) {
            LogLine line = check(entry, signed);
            Leaf leaf = line.fields();
            if (line.isErasure())
                leaf.erased()
                        .forEach(span -> missing.subSet(span.first(), true, span.last(), true)
                                .clear());
            else if (receiptFor.equals(leaf.actionId())) leaves.put(entry.index(), leaf);
            else throw new BadEvidence("Entry " + entry.index() + " is not about this action.");
            if (line.content() == null) missing.add(entry.index());
        }
        if (leaves.isEmpty()) throw new BadEvidence("The receipt holds no entry about its action.");
        if (!missing.isEmpty())
            throw new BadEvidence("The content of entry " + missing.first() + " is missing, and no erasure covers it.");
        return List.copyOf(leaves.values());
    }

    private static LogLine check(Proven entry, Checkpoint signed) {
        List<byte[]> proof =
                entry.proof().stream().map(Base64.getDecoder()::decode).toList();
        return LogLine.parse(new String(entry.line().getBytes(UTF_8), StandardCharsets.ISO_8859_1))
                .filter(line -> line.contentMatches(new TreeHasher()))
                .filter(line -> Inclusion.rootOf(line.leaf(), entry.index(), signed.size(), proof)
                        .filter(signed::hasRoot)
                        .isPresent())
                .orElseThrow(() ->
                        new BadEvidence("Entry " + entry.index() + " is not in the log that the checkpoint signs."));
    }
}
