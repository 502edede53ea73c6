package dev.nodgate.evidence.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.tree.TreeHasher;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An entry's exact bytes. The content is null once it has been erased. */
public record LogLine(byte[] leaf, byte @Nullable [] content) {
    private static final String START = "{\"leaf\":";
    private static final String HASH_KEY = ",\"content_hash\":\"";
    private static final String HASH_END = "\"}";
    private static final String MIDDLE = ",\"content\":";
    private static final int HASH_DIGITS = 2 * TreeHasher.HASH_BYTES;
    private static final byte[] ERASURE_START = ("{\"type\":\"" + Leaf.ERASURE + "\"").getBytes(UTF_8);

    /** Each character of {@code line} stands for one byte. Empty if it is not of the exact form. */
    static Optional<LogLine> parse(String line) {
        int hash = line.indexOf(HASH_KEY);
        int hashEnd = hash + HASH_KEY.length() + HASH_DIGITS;
        if (hash < 0 || !line.startsWith(START) || !line.startsWith(HASH_END + MIDDLE, hashEnd) || !line.endsWith("}"))
            return Optional.empty();
        int leafEnd = hashEnd + HASH_END.length();
        String content = line.substring(leafEnd + MIDDLE.length(), line.length() - 1);
        return Optional.of(new LogLine(
                line.substring(START.length(), leafEnd).getBytes(StandardCharsets.ISO_8859_1),
                content.equals("null") ? null : content.getBytes(StandardCharsets.ISO_8859_1)));
    }

    /** Without a line break. */
    public byte[] bytes() {
        return Bytes.concat(
                START.getBytes(UTF_8),
                leaf,
                MIDDLE.getBytes(UTF_8),
                content == null ? "null".getBytes(UTF_8) : content,
                new byte[] {'}'});
    }

    public Leaf fields() {
        return Wire.read(leaf, Leaf.class);
    }

    /** Only the audit service writes leaves that start so. */
    public boolean isErasure() {
        return leaf.length > ERASURE_START.length
                && Arrays.equals(leaf, 0, ERASURE_START.length, ERASURE_START, 0, ERASURE_START.length);
    }

    /** True too of content that is gone. */
    boolean contentMatches(TreeHasher hasher) {
        int from = leaf.length - HASH_END.length() - HASH_DIGITS;
        return content == null
                || (from >= 0
                        && HexFormat.of()
                                .formatHex(hasher.plain(content))
                                .equals(new String(leaf, from, HASH_DIGITS, StandardCharsets.ISO_8859_1)));
    }
}
