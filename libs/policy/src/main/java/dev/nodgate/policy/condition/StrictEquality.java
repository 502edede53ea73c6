package dev.nodgate.policy.condition;

import static java.util.Objects.requireNonNull;

import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Replaces CEL's {@code ==}, {@code !=} and {@code in}. In standard CEL {@code "300" == 300} is simply false, so an
 * agent could slip past a rule by changing a value's type. Here it is an error, which makes the rule apply.
 */
final class StrictEquality {
    private StrictEquality() {}

    static List<CelFunctionBinding> bindings() {
        return List.of(
                CelFunctionBinding.from("equals", Object.class, Object.class, StrictEquality::equal),
                CelFunctionBinding.from("not_equals", Object.class, Object.class, (a, b) -> !equal(a, b)),
                CelFunctionBinding.from("in_list", Object.class, List.class, StrictEquality::contains),
                CelFunctionBinding.from("in_map", Object.class, Map.class, (key, map) -> contains(key, map.keySet())));
    }

    private static boolean equal(Object a, Object b) throws CelEvaluationException {
        if (isNull(a) || isNull(b)) return isNull(a) && isNull(b);
        if (!kind(a).equals(kind(b))) {
            throw new CelEvaluationException("cannot compare " + kind(a) + " with " + kind(b));
        }
        if (a instanceof Number x && b instanceof Number y) {
            return equalNumbers(x, y);
        }
        if (a instanceof List<?> x && b instanceof List<?> y) {
            if (x.size() != y.size()) return false;
            for (int i = 0; i < x.size(); i++) {
                if (!equal(x.get(i), y.get(i))) return false;
            }
            return true;
        }
        if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
            if (!x.keySet().equals(y.keySet())) return false;
            for (var entry : x.entrySet()) {
                if (!equal(entry.getValue(), requireNonNull(y.get(entry.getKey())))) return false;
            }
            return true;
        }
        return a.equals(b);
    }

    private static boolean equalNumbers(Number a, Number b) throws CelEvaluationException {
        if (!(a instanceof Double) && !(b instanceof Double))
            return new BigInteger(a.toString()).equals(new BigInteger(b.toString()));
        if (a.doubleValue() != b.doubleValue()) return false;
        // Beyond 2^53 many whole numbers share one double, so two different long ids would pass as the same.
        if (Math.abs(a.doubleValue()) < 0x1p53) return true;
        throw new CelEvaluationException("cannot compare numbers this large exactly");
    }

    /** As {@code items.exists(item, item == wanted)}: a match wins over an error, and an error over no match. */
    private static boolean contains(Object wanted, Collection<?> items) throws CelEvaluationException {
        CelEvaluationException mismatch = null;
        for (Object item : items) {
            if (mismatch != null && !kind(wanted).equals(kind(item))) continue;
            try {
                if (equal(wanted, item)) return true;
            } catch (CelEvaluationException e) {
                mismatch = e;
            }
        }
        if (mismatch != null) throw mismatch;
        return false;
    }

    private static boolean isNull(Object value) {
        return value instanceof dev.cel.common.values.NullValue || value instanceof com.google.protobuf.NullValue;
    }

    private static String kind(Object value) {
        if (value instanceof String) return "text";
        if (value instanceof Number) return "a number";
        if (value instanceof Boolean) return "true or false";
        if (value instanceof List) return "a list";
        if (value instanceof Map) return "an object";
        return value.getClass().getSimpleName();
    }
}
