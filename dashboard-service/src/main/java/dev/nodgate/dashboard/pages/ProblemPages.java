package dev.nodgate.dashboard.pages;

import dev.nodgate.api.ProblemBody;
import dev.nodgate.events.json.Wire;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Shows a problem as a page when a page was asked for. */
public class ProblemPages {
    @ServerResponseFilter
    void render(ContainerRequestContext request, ContainerResponseContext response) {
        boolean isProblem = ProblemBody.MEDIA_TYPE.equals(response.getHeaderString("Content-Type"));
        if (isProblem
                && !request.getUriInfo().getPath().startsWith("/api/")
                && response.getEntity() instanceof byte[] json) {
            response.setEntity(Pages.explain(Wire.read(json, ProblemBody.class)));
            response.getHeaders().putSingle("Content-Type", Frame.HTML);
        }
    }
}
