package dev.nodgate.policy.condition;

import com.google.common.collect.Lists;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.call.FieldPath;
import java.math.BigDecimal;
import java.util.List;

/** What a call spends from a budget. */
public sealed interface Measure {
    /** Digits on each side of the point. Beyond them, adding 1e-999999999 to 1 would take gigabytes. */
    int MAX_DIGITS = 40;

    /** Names the counter, so it must stay the same across a policy's versions. */
    String name();

    BigDecimal of(Facts facts) throws Unevaluable;

    record Calls() implements Measure {
        @Override
        public String name() {
            return "calls";
        }

        @Override
        public BigDecimal of(Facts facts) {
            return BigDecimal.ONE;
        }
    }

    /** Reads the digits that the agent wrote, which CEL would round to a double. */
    record Field(FieldPath path) implements Measure {
        @Override
        public String name() {
            return String.join(".", path.steps());
        }

        @Override
        public BigDecimal of(Facts facts) throws Unevaluable {
            return total(Lists.transform(
                    path.valuesIn(facts.call()), value -> value instanceof Json.Num number ? number.literal() : ""));
        }
    }

    record Computed(String name, Expression expression) implements Measure {
        @Override
        public BigDecimal of(Facts facts) throws Unevaluable {
            Object result = expression.evaluate(facts);
            List<?> amounts = result instanceof List<?> list ? list : List.of(result);
            return total(Lists.transform(amounts, amount -> amount instanceof Number ? amount.toString() : ""));
        }
    }

    private static BigDecimal total(List<String> literals) throws Unevaluable {
        BigDecimal total = BigDecimal.ZERO;
        for (String literal : literals) {
            BigDecimal amount;
            try {
                amount = new BigDecimal(literal).stripTrailingZeros();
            } catch (NumberFormatException | ArithmeticException e) {
                throw new Unevaluable("the amount is missing or not a number");
            }
            if (amount.signum() < 0) throw new Unevaluable("the amount is negative");
            if (amount.scale() > MAX_DIGITS || amount.precision() - (long) amount.scale() > MAX_DIGITS) {
                throw new Unevaluable("the amount has too many digits");
            }
            total = total.add(amount);
        }
        return total;
    }
}
