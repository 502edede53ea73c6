package dev.nodgate.dashboard.signin;

import dev.nodgate.api.Operator;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.kit.http.Problem;
import jakarta.inject.Singleton;
import jakarta.ws.rs.ProcessingException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Tells the approval service who has signed in, and with which groups. Their clicks in Slack are judged by that. */
@Singleton
class Attendance {
    private static final Duration TOLD_FOR = Duration.ofHours(1);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(30);

    private record Told(Operator operator, Instant until) {}

    private final Map<String, Told> told = new ConcurrentHashMap<>();
    private final ApprovalService approvals;

    Attendance(@RestClient ApprovalService approvals) {
        this.approvals = approvals;
    }

    /** For the request's caller. A failure here fails nothing else. */
    void note(Operator operator, boolean mayDecide) {
        Told last = told.get(operator.name());
        if (last != null && last.operator().equals(operator) && last.until().isAfter(Instant.now())) return;
        told.put(operator.name(), new Told(operator, Instant.now().plus(RETRY_AFTER)));
        try {
            approvals.signedIn(mayDecide);
            told.put(operator.name(), new Told(operator, Instant.now().plus(TOLD_FOR)));
        } catch (Problem | ProcessingException e) {
            // A later request tries again.
        }
    }
}
