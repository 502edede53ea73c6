package dev.nodgate.evidence.report;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A period's requests, measured. */
public record Report(
        Instant from,
        Instant to,
        Figures overall,
        List<Figures> byTool,
        List<Figures> byRule,
        List<Figures> byAgent,
        List<Figures> byApprover,
        List<Figures> byDay,
        List<Band> timeToDecision,
        Flags flags,
        List<Figures> nearlyAlwaysApproved) {
    /** Rates are from 0 to 1. A figure with nothing to go on is left out. For an approver, the counts are of their own votes. */
    public record Figures(
            String name,
            long requests,
            long approved,
            long denied,
            long expired,
            long withdrawn,
            long pending,
            @Nullable Double approvalRate,
            @Nullable Double expiryRate,
            @Nullable Double medianSeconds,
            @Nullable Double p90Seconds,
            double waitingHours,
            long payloadChanged,
            long unreportedClaims) {}

    /** The decisions that took less than this, and longer than the band before. The last has no limit. */
    public record Band(@Nullable Long underSeconds, long decisions) {}

    /** Only the latest unmatched executions are listed. */
    public record Flags(List<Figures> rubberStamp, long unmatchedExecuteCount, List<Execution> unmatchedExecute) {}

    public record Execution(UUID actionId, String agent, Instant at) {}

    /** From how many decisions, and what share of approvals, something counts as nearly always approved; and how fast is too fast. */
    public record Thresholds(int decisions, double approvalRate, Duration median) {
        public static final int DECISIONS = 5;
        public static final double APPROVAL_RATE = 0.95;
        public static final int MEDIAN_SECONDS = 5;
    }

    /** A filter that is null matches everything. */
    public record Scope(
            Instant from,
            Instant to,
            @Nullable String agent,
            @Nullable String tool,
            @Nullable String rule,
            @Nullable String outcome,
            @Nullable String operator) {
        boolean holds(Instant time) {
            return !time.isBefore(from) && time.isBefore(to);
        }

        boolean matches(Story story) {
            return (agent == null || agent.equals(story.agent()))
                    && (tool == null || tool.equals(story.tool()))
                    && (rule == null || rule.equals(story.rule()))
                    && (outcome == null
                            || (story.outcome() != null
                                    && outcome.equals(story.outcome().word())))
                    && (operator == null
                            || story.says().stream()
                                    .anyMatch(say -> say.operator().equals(operator)));
        }
    }
}
