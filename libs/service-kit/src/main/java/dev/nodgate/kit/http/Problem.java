package dev.nodgate.kit.http;

import com.google.common.base.Throwables;
import dev.nodgate.api.ProblemBody;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.store.EventTooLarge;
import io.netty.handler.codec.http.HttpResponseStatus;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** An expected refusal, with a stable code. Every failure becomes one on its way out. */
public final class Problem extends RuntimeException {
    private static final Logger LOG = Logger.getLogger(Problem.class);

    private final transient ProblemBody body;

    public Problem(int status, String code, String detail) {
        this(status, code, detail, null);
    }

    public Problem(int status, String code, String detail, @Nullable Integer line) {
        this(new ProblemBody(HttpResponseStatus.valueOf(status).reasonPhrase(), status, code, detail, line));
    }

    public Problem(ProblemBody body) {
        super(body.detail(), null, false, false);
        this.body = body;
    }

    public static Problem invalid(String detail) {
        return new Problem(400, "invalid_request", detail);
    }

    public static Problem unauthorized(String detail) {
        return new Problem(401, "unauthorized", detail);
    }

    public static Problem notFound(String detail) {
        return new Problem(404, "not_found", detail);
    }

    public static Problem unavailable(String detail) {
        return new Problem(503, "unavailable", detail);
    }

    public static Problem overloaded() {
        return new Problem(503, "overloaded", "Too much is waiting to be recorded. Try again shortly.");
    }

    public static Problem from(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof Problem problem) return problem;
            if (cause instanceof EventTooLarge)
                return new Problem(413, "too_large", String.valueOf(cause.getMessage()));
            if (cause instanceof SQLException database) {
                LOG.warnf("The database failed a request: %s", database.getMessage());
                return unavailable("The database cannot be used just now.");
            }
            if (cause instanceof ProcessingException || cause instanceof TimeoutException) {
                return unavailable("A service behind this one did not answer.");
            }
            if (cause instanceof WebApplicationException refusal)
                return ofStatus(refusal.getResponse().getStatus());
        }
        LOG.error("Unexpected failure", failure);
        return new Problem(500, "internal_error", "Something went wrong; the service's log has the cause.");
    }

    private static Problem ofStatus(int status) {
        String phrase = HttpResponseStatus.valueOf(status).reasonPhrase();
        return new Problem(status, phrase.toLowerCase(Locale.ROOT).replace(' ', '_'), phrase + ".");
    }

    public ProblemBody body() {
        return body;
    }

    public Response toResponse() {
        Response.ResponseBuilder response = Response.status(body.status());
        headers().forEach(response::header);
        return response.entity(Wire.bytes(body)).build();
    }

    public Map<String, String> headers() {
        return switch (body.status()) {
            case 401 -> Map.of("Content-Type", ProblemBody.MEDIA_TYPE, "WWW-Authenticate", "Bearer");
            case 429, 503 -> Map.of("Content-Type", ProblemBody.MEDIA_TYPE, "Retry-After", "2");
            default -> Map.of("Content-Type", ProblemBody.MEDIA_TYPE);
        };
    }
}
