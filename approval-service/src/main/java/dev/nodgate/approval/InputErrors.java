package dev.nodgate.approval;

import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.call.BadInput;
import dev.nodgate.policy.file.PolicyError;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Answers what the policy library refuses. */
public class InputErrors {
    @ServerExceptionMapper
    Response badInput(BadInput bad) {
        return new Problem(400, bad.code(), String.valueOf(bad.getMessage())).toResponse();
    }

    @ServerExceptionMapper
    Response badPolicy(PolicyError bad) {
        return new Problem(400, "invalid_policy", String.valueOf(bad.getMessage()), bad.line()).toResponse();
    }
}
