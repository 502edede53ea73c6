package dev.nodgate.policy.condition;

/** An expression that gave no usable value for this call. */
public final class Unevaluable extends Exception {
    Unevaluable(String cause) {
        super(cause, null, false, false);
    }
}
