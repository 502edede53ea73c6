package dev.nodgate.gate.load;

import com.google.common.primitives.Ints;
import java.util.concurrent.Semaphore;

/** Shares part of the heap among the bodies in progress. Heavy ones have a pool of their own, so they cannot starve the usual ones. */
public final class BodyMemory {
    /** A body is held as bytes, as text, and again in its event. */
    private static final int PER_BYTE = 4;
    /** Parsed, each value is a few objects. */
    private static final int PER_VALUE = 160;

    private static final int HEAVY = 128 << 10;

    /** A body past this size counts as heavy while it arrives. */
    public static final int LARGE_BYTES = HEAVY / 2 / PER_BYTE;

    private final int poolBytes = Ints.saturatedCast(Runtime.getRuntime().maxMemory() / 3);
    private final Semaphore heavy = new Semaphore(poolBytes);
    private final Semaphore light = new Semaphore(poolBytes / 2);

    public Lease lease() {
        return new Lease();
    }

    /** One body's share. Its methods are not called at the same time. */
    public final class Lease {
        private int held;

        /** Returns false if there is no room for this much of a body. One that stalls must not hold the light pool. */
        public boolean holdArriving(int bytes) {
            return bytes <= LARGE_BYTES || hold(Math.max((long) bytes * PER_BYTE, HEAVY + 1));
        }

        /** Returns false if there is no room to parse it. */
        public boolean holdWhole(byte[] json) {
            long values = 1;
            boolean quoted = false;
            for (int at = 0; at < json.length; at++) {
                byte next = json[at];
                if (next == '"') quoted = !quoted;
                else if (next == '\\') at++;
                else if (!quoted && (next == ',' || next == '[' || next == '{')) values++;
            }
            return hold((long) json.length * PER_BYTE + values * PER_VALUE);
        }

        public void release() {
            poolOf(held).release(held);
            held = 0;
        }

        /** The heaviest legal body can always be served alone. */
        private boolean hold(long weight) {
            int wanted = (int) Math.min(weight, poolBytes);
            if (poolOf(wanted) != poolOf(held)) release();
            if (!poolOf(wanted).tryAcquire(wanted - held)) return false;
            held = wanted;
            return true;
        }

        private Semaphore poolOf(int weight) {
            return weight > HEAVY ? heavy : light;
        }
    }
}
