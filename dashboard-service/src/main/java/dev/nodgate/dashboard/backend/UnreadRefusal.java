package dev.nodgate.dashboard.backend;

import dev.nodgate.kit.http.Problem;
import jakarta.ws.rs.core.Response;

/** The refusal of a streamed call. Its body cannot be read on the event loop, so the caller reads it. */
public final class UnreadRefusal extends RuntimeException {
    private final transient Response response;

    UnreadRefusal(Response response) {
        this.response = response;
    }

    public Problem read() {
        return new ProblemRelay().toThrowable(response);
    }
}
