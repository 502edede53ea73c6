package dev.nodgate.dashboard.logs;

import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.Page;
import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.kit.http.AuditQuery;
import dev.nodgate.kit.http.Listing;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** The questions that pages ask of the audit log. */
@Singleton
public class Log {
    private static final String MOST = String.valueOf(Listing.MAX_LIMIT);

    private final AuditService audit;

    Log(@RestClient AuditService audit) {
        this.audit = audit;
    }

    /** Oldest first, by the time of each event, since topics reach the log independently. */
    public List<LogRow> timeline(String actionId) {
        var query = new AuditQuery(actionId, null, null, null, null, null, null, null, null, null, MOST);
        return rows(audit.entries(query)).stream()
                .sorted(Comparator.comparing(LogRow::at)
                        .thenComparing(row -> row.entry().index()))
                .toList();
    }

    public List<LogRow> callsBefore(String agent, Instant time, int count) {
        return rows(audit.entries(new AuditQuery(
                null,
                "action.judged",
                agent,
                null,
                null,
                null,
                null,
                null,
                time.toString(),
                null,
                String.valueOf(count))));
    }

    public List<LogRow> latestViolations(int count) {
        return rows(audit.violations(AuditQuery.latest(count, null)));
    }

    public Page<AuditEntry> latestOf(String agent) {
        return audit.entries(AuditQuery.latest(Listing.MAX_LIMIT, agent));
    }

    public static List<LogRow> rows(Page<AuditEntry> page) {
        return page.items().stream().map(LogRow::new).toList();
    }
}
