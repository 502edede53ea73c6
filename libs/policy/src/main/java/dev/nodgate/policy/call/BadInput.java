package dev.nodgate.policy.call;

/** Input that is refused. The message names the cause and never repeats a value, which could be a secret. */
public final class BadInput extends RuntimeException {
    private final String code;

    public BadInput(String code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public String code() {
        return code;
    }
}
