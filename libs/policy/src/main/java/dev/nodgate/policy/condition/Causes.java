package dev.nodgate.policy.condition;

import dev.cel.runtime.CelEvaluationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says why an evaluation failed. CEL's own messages may quote a value, which could be a secret. */
final class Causes {
    private static final Pattern MISMATCH = Pattern.compile("cannot compare [\\w ]+$");

    private Causes() {}

    static String describe(Exception failure) {
        if (!(failure instanceof CelEvaluationException error)) return "it failed on these values";
        Matcher mismatch = MISMATCH.matcher(String.valueOf(error.getMessage()));
        if (mismatch.find()) return "it " + mismatch.group();
        return switch (error.getErrorCode()) {
            case ATTRIBUTE_NOT_FOUND, INDEX_OUT_OF_BOUNDS -> "a field that it reads is missing";
            case OVERLOAD_NOT_FOUND, INVALID_ARGUMENT, BAD_FORMAT -> "a value has the wrong type or format";
            case ITERATION_BUDGET_EXCEEDED -> "it takes too many steps";
            default -> "it failed on these values";
        };
    }
}
