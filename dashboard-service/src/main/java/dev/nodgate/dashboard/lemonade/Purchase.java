package dev.nodgate.dashboard.lemonade;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.dashboard.logs.LogRow;
import dev.nodgate.dashboard.pages.Outcome;
import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One proposal's row, put together from the audit log's entries about it. */
public record Purchase(LogRow verdict, @Nullable LogRow decision) {
    static List<Purchase> in(List<LogRow> newestFirst) {
        var decisions = new HashMap<String, LogRow>();
        for (LogRow row : newestFirst) {
            if (row.leaf("type").equals("approval.decided")) decisions.putIfAbsent(row.actionId(), row);
        }
        return newestFirst.stream()
                .filter(row -> row.leaf("type").equals("action.judged"))
                .map(row -> new Purchase(row, decisions.get(row.actionId())))
                .toList();
    }

    public String risk() {
        return verdict.leaf("tier").equals(Tier.AUTO.word()) ? "Low" : "High";
    }

    public Outcome outcome() {
        return requireNonNullElse(decision, verdict).outcome();
    }

    public boolean timedOut() {
        return outcome().word().equals(Status.EXPIRED.word());
    }

    public String label() {
        if (timedOut()) return "Timed Out";
        return outcome().word().equals(Status.ALLOWED.word())
                ? "Auto-Approved"
                : outcome().label();
    }

    public String approver() {
        if (outcome().word().equals(Status.PENDING.word())) return "";
        return decision == null || decision.leaf("operator").isEmpty() ? "System" : decision.leaf("operator");
    }
}
