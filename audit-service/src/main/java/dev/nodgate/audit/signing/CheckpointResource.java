package dev.nodgate.audit.signing;

import dev.nodgate.api.AuditEntry;
import dev.nodgate.audit.AuditSettings;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.http.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.io.IOException;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestHeader;
import org.jspecify.annotations.Nullable;

/** Gives the notify service the latest checkpoint, under a token that opens nothing else. */
@Path("/latest-checkpoint")
public class CheckpointResource {
    private final KeyDirectory keys;
    private final Optional<BearerToken> token;

    CheckpointResource(KeyDirectory keys, AuditSettings settings) {
        this.keys = keys;
        token = settings.checkpointToken().map(secret -> new BearerToken("NODGATE_AUDIT_CHECKPOINT_TOKEN", secret));
    }

    @GET
    @Produces(AuditEntry.NOTE_MEDIA_TYPE)
    public String latest(@RestHeader("Authorization") @Nullable String authorization) throws IOException {
        if (token.filter(expected -> expected.isPresentedIn(authorization)).isEmpty())
            throw Problem.unauthorized("Only the notify service may read this.");
        return keys.lastCheckpoint()
                .orElseThrow(() -> Problem.notFound("Nothing has been signed yet."))
                .note();
    }
}
