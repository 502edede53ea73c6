package dev.nodgate.kit.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nodgate.events.json.Wire;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Gives every REST resource the same JSON and the same errors. */
public class RestSetup {
    @Produces
    @Singleton
    ObjectMapper mapper() {
        return Wire.newMapper();
    }

    @ServerExceptionMapper
    Response toProblem(Throwable failure) {
        return Problem.from(failure).toResponse();
    }
}
