package dev.nodgate.api;

import dev.nodgate.events.Tier;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a candidate policy would have changed over recorded calls, against today's policies.
 *
 * @param days the period that the loads are averaged over: from the first call until now, and at least one
 * @param masked calls whose verdict depends on a masked value, which count in no change or load
 * @param erased calls whose content is gone, which count nowhere else
 * @param changes loosened ones first, then the most frequent; the first 100 kinds
 */
public record ReplayReport(
        String policy,
        long calls,
        double days,
        long loosened,
        long tightened,
        List<Change> changes,
        long masked,
        List<Example> maskedExamples,
        long erased,
        Load today,
        Load candidate) {
    /** The calls to one tool that move from one verdict to another by the same rules. A call within its budgets counts as {@code auto}. */
    public record Change(boolean loosened, String tool, Outcome from, Outcome to, long calls, List<Example> examples) {}

    /** The approvers are in words, such as "2 from finance", and empty if anyone will do. */
    public record Outcome(Tier tier, String rule, String approvers) {
        public String inWords() {
            return tier.word() + (approvers.isEmpty() ? "" : " (" + approvers + ")") + " by " + rule;
        }
    }

    public record Example(UUID actionId, Instant at, String agent, String tool, String params) {}

    /** What people would be asked. */
    public record Load(
            long requests,
            double perDay,
            List<GroupLoad> groups,
            long busiestHour,
            @Nullable Instant busiestHourAt) {}

    /** The group is empty for the requests that anyone may decide. */
    public record GroupLoad(String group, long requests, double perDay) {}

    /** One line of a replay's answer. The last has the report, or the cause of a failure. */
    public record Progress(
            long done,
            long total,
            @Nullable ReplayReport report,
            @Nullable String failure) {}
}
