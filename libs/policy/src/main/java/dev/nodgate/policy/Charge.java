package dev.nodgate.policy;

import java.math.BigDecimal;

/** What one call would spend from one budget. */
public record Charge(String policy, String entry, Budget budget, BigDecimal amount) {
    public boolean fitsAfter(BigDecimal spent) {
        return spent.add(amount).compareTo(budget.limit()) <= 0;
    }

    static String rule(String entry) {
        return entry + ":budget";
    }

    String excess() {
        return "It would exceed the limit of %s (%s per %s)."
                .formatted(
                        budget.limit().toPlainString(),
                        budget.measure().name(),
                        budget.per().word());
    }
}
