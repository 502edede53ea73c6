package dev.nodgate.dashboard.pages;

import dev.nodgate.api.ProblemBody;
import dev.nodgate.events.json.Wire;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Shows a problem as a page when a page was asked for. */
public class ProblemPages {
    @CheckedTemplate(basePath = "")
    static class Templates {
        static native TemplateInstance problem(ProblemBody problem);
    }

    @ServerResponseFilter
    void render(ContainerRequestContext request, ContainerResponseContext response) {
        boolean isProblem = ProblemBody.MEDIA_TYPE.equals(response.getHeaderString("Content-Type"));
        if (isProblem
                && !request.getUriInfo().getPath().startsWith("/api/")
                && response.getEntity() instanceof byte[] json) {
            response.setEntity(
                    Templates.problem(Wire.read(json, ProblemBody.class)).render());
            response.getHeaders().putSingle("Content-Type", Frame.HTML);
        }
    }
}
