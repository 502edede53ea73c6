package dev.nodgate.cli;

/** Ends a command with a message for its user. */
public final class Failure extends RuntimeException {
    public static final int NEGATIVE = 1;
    public static final int WRONG_USE = 2;

    private final int exitStatus;

    public Failure(String message) {
        this(message, NEGATIVE);
    }

    private Failure(String message, int exitStatus) {
        super(message);
        this.exitStatus = exitStatus;
    }

    public static Failure wrongUse(String message) {
        return new Failure(message, WRONG_USE);
    }

    int exitStatus() {
        return exitStatus;
    }
}
