package dev.nodgate.policy;

import dev.nodgate.events.Quorum;
import java.util.ArrayList;
import java.util.List;

/**
 * Who must approve a call, and where.
 *
 * @param barred the agent's owners, if a rule excludes them
 */
public record Demand(List<Quorum> approvers, List<String> barred, boolean dashboardOnly) {
    public boolean bars(String operator) {
        return barred.stream().anyMatch(operator::equalsIgnoreCase);
    }

    /** Whether whatever meets this meets the other too. */
    public boolean includes(Demand other) {
        return barred.containsAll(other.barred)
                && (dashboardOnly || !other.dashboardOnly)
                && other.approvers.stream()
                        .allMatch(theirs -> approvers.stream()
                                .anyMatch(own -> own.group().equals(theirs.group()) && own.count() >= theirs.count()));
    }

    public String inWords() {
        var parts = new ArrayList<String>();
        approvers.forEach(quorum -> parts.add(quorum.count() + " from " + quorum.group()));
        if (!barred.isEmpty()) parts.add("not the owner");
        if (dashboardOnly) parts.add("on the dashboard");
        return String.join(", ", parts);
    }
}
