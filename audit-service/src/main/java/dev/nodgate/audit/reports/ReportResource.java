package dev.nodgate.audit.reports;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.audit.AuditSettings;
import dev.nodgate.evidence.report.Report;
import dev.nodgate.evidence.report.Reporter;
import dev.nodgate.kit.http.AuditQuery;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;

@Path("/audit/reports")
@FromDashboard
public class ReportResource {
    private static final Duration WEEK = Duration.ofDays(7);

    private final Stories stories;
    private final Report.Thresholds thresholds;

    ReportResource(Stories stories, AuditSettings settings) {
        this.stories = stories;
        thresholds = new Report.Thresholds(
                settings.rubberStampDecisions(), settings.rubberStampRate(), settings.rubberStampMedian());
    }

    /** With one end given, it is the week from or up to it. */
    @GET
    @Path("/weekly")
    public Report weekly(@BeanParam AuditQuery query) {
        Instant start = query.from() == null ? null : Params.time("from", query.from());
        Instant to =
                query.to() != null ? Params.time("to", query.to()) : start != null ? start.plus(WEEK) : Instant.now();
        Instant from = requireNonNullElse(start, to.minus(WEEK));
        if (!from.isBefore(to)) throw Problem.invalid("\"from\" must be before \"to\".");
        stories.catchUp();
        var reporter = new Reporter(
                new Report.Scope(
                        from, to, query.agent(), query.tool(), query.rule(), query.outcome(), query.operator()),
                thresholds);
        stories.forEach(from, to, reporter::add);
        return reporter.report();
    }
}
