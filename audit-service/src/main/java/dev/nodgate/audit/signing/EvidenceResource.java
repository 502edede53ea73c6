package dev.nodgate.audit.signing;

import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.LogStatus;
import dev.nodgate.audit.log.Notes;
import dev.nodgate.audit.log.StoredLine;
import dev.nodgate.audit.log.StoredTree;
import dev.nodgate.evidence.log.Leaf;
import dev.nodgate.evidence.log.Receipt;
import dev.nodgate.evidence.notes.VerifierKey;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

@Path("/audit")
@FromDashboard
public class EvidenceResource {
    private final Database database;
    private final KeyDirectory keys;
    private final Signer signer;
    private final FullCheck fullCheck;
    private final Caller caller;

    EvidenceResource(Database database, KeyDirectory keys, Signer signer, FullCheck fullCheck, Caller caller) {
        this.database = database;
        this.keys = keys;
        this.signer = signer;
        this.fullCheck = fullCheck;
        this.caller = caller;
    }

    @GET
    @Path("/checkpoint")
    @Produces(AuditEntry.NOTE_MEDIA_TYPE)
    public String checkpoint() {
        return signer.sign().note();
    }

    @GET
    @Path("/key")
    @Produces(AuditEntry.NOTE_MEDIA_TYPE)
    public String key() throws IOException {
        if (keys.verifierKeys().isEmpty()) signer.sign();
        return KeyDirectory.asLines(keys.verifierKeys());
    }

    @POST
    @Path("/key/rotation")
    public LogStatus rotate() throws IOException {
        signer.rotate(caller.get().name());
        signer.sign();
        return status();
    }

    @GET
    @Path("/status")
    public LogStatus status() throws IOException {
        // Read first: a check that has ended has also saved its finding.
        boolean verifying = fullCheck.isRunning();
        Optional<Signed> last = keys.lastCheckpoint();
        return new LogStatus(
                last.map(Signed::checkpoint).orElse(null),
                last.map(Signed::at).orElse(null),
                keys.verifierKeys().stream()
                        .findFirst()
                        .map(VerifierKey::toString)
                        .orElse(null),
                signer.refusal(),
                keys.lastVerification().orElse(null),
                verifying,
                database.read(sql -> StoredLine.notes(sql, Notes.HOLE)).size());
    }

    @POST
    @Path("/verifications")
    public LogStatus verify() throws IOException {
        fullCheck.start();
        return status();
    }

    @GET
    @Path("/receipts/{id}")
    public Receipt receipt(String id) {
        UUID actionId = Params.actionId(id);
        // Read before signing, so that the checkpoint covers them all, and any erasure of their content.
        var lines = new ArrayList<>(database.read(sql -> StoredLine.where(sql, "action_id = ?", actionId)));
        if (lines.isEmpty()) throw Problem.notFound("The audit log has nothing about this action.");
        List<Long> erased = lines.stream()
                .filter(stored -> stored.line().content() == null)
                .map(StoredLine::seq)
                .toList();
        if (!erased.isEmpty()) {
            database.read(sql -> StoredLine.notes(sql, Leaf.ERASURE)).stream()
                    .filter(erasure -> erasure.line().fields().erased().stream()
                            .anyMatch(
                                    span -> erased.stream().anyMatch(seq -> span.first() <= seq && seq <= span.last())))
                    .forEach(lines::add);
        }
        Signed signed = signer.sign();
        return database.read(sql -> {
            var tree = new StoredTree(sql);
            return new Receipt(
                    actionId,
                    signed.note(),
                    lines.stream()
                            .map(stored -> Receipt.Proven.of(
                                    stored.seq(),
                                    stored.line(),
                                    tree,
                                    signed.checkpoint().size()))
                            .toList());
        });
    }
}
