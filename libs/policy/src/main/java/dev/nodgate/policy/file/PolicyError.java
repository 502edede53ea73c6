package dev.nodgate.policy.file;

/** Why a policy file was refused. */
public final class PolicyError extends RuntimeException {
    private final int line;

    PolicyError(int line, String cause) {
        super("line " + line + ": " + cause, null, false, false);
        this.line = line;
    }

    public int line() {
        return line;
    }
}
