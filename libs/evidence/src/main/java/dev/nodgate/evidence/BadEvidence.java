package dev.nodgate.evidence;

/** Evidence that does not hold. The message says why. */
public final class BadEvidence extends RuntimeException {
    public BadEvidence(String message) {
        super(message, null, false, false);
    }
}
