package dev.nodgate.dashboard.backend;

import dev.nodgate.api.ProblemBody;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Problem;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.Provider;
import org.eclipse.microprofile.rest.client.ext.ResponseExceptionMapper;

/**
 * Hands a service's refusal on to the operator as it is. It must not be {@code @Blocking}: every worker thread may be
 * waiting for an answer, and none would be left to run it.
 */
@Provider
public class ProblemRelay implements ResponseExceptionMapper<Problem> {
    @Override
    public Problem toThrowable(Response response) {
        boolean isProblem = ProblemBody.MEDIA_TYPE.equals(response.getHeaderString("Content-Type"));
        // A 401 here is about the dashboard's key, not about the operator.
        if (!isProblem || response.getStatus() == 401) {
            return new Problem(
                    502, "bad_gateway", "A service behind the dashboard answered " + response.getStatus() + ".");
        }
        return new Problem(Wire.read(response.readEntity(byte[].class), ProblemBody.class));
    }
}
