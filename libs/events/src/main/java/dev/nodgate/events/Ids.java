package dev.nodgate.events;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Makes version 7 UUIDs: they sort by time, which keeps index inserts cheap, and cannot be guessed. */
public final class Ids {
    private static final Pattern SHAPE = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Ids() {}

    public static UUID next() {
        var random = ByteBuffer.wrap(Entropy.bytes(10));
        long high = System.currentTimeMillis() << 16 | 0x7000 | (random.getShort() & 0x0fff);
        return new UUID(high, random.getLong() >>> 2 | Long.MIN_VALUE);
    }

    /** When the id was made. One of another version counts as long ago. */
    public static Instant timeOf(UUID id) {
        return id.version() == 7 ? Instant.ofEpochMilli(id.getMostSignificantBits() >>> 16) : Instant.EPOCH;
    }

    public static Optional<UUID> parse(String text) {
        return SHAPE.matcher(text).matches() ? Optional.of(UUID.fromString(text)) : Optional.empty();
    }
}
