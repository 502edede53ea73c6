package dev.nodgate.audit.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nodgate.events.json.Json;
import dev.nodgate.policy.Budget;
import dev.nodgate.policy.Charge;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.condition.Measure;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MemoryLedgerTest {
    private record Spent(long second, int amount) {}

    @Property(seed = "5", tries = 200)
    void agreesWithAddingUpTheWindowEachTime(@ForAll long seed) {
        var random = new Random(seed);
        var budget = new Budget(new Measure.Calls(), BigDecimal.valueOf(20), Budget.Per.AGENT, Duration.ofSeconds(10));
        var call = new Call("agent", "tool", Json.Obj.EMPTY, null, null, null, Map.of(), false);
        var ledger = new MemoryLedger();
        var spent = new ArrayList<Spent>();
        for (long second = 1; second < 200; second += random.nextInt(3)) {
            long now = second;
            int amount = random.nextInt(8);
            boolean fits = amount
                            + spent.stream()
                                    .filter(past -> past.second() > now - 10)
                                    .mapToInt(Spent::amount)
                                    .sum()
                    <= 20;
            if (fits) spent.add(new Spent(now, amount));

            ledger.advanceTo(Instant.ofEpochSecond(now));

            assertThat(ledger.spend(call, List.of(new Charge("policy", "tool", budget, BigDecimal.valueOf(amount))))
                            .isEmpty())
                    .isEqualTo(fits);
        }
    }
}
