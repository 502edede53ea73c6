package dev.nodgate.audit.signing;

import dev.nodgate.api.LogStatus;
import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.audit.log.Notes;
import dev.nodgate.audit.log.StoredLine;
import dev.nodgate.audit.log.StoredTree;
import dev.nodgate.evidence.BadEvidence;
import dev.nodgate.evidence.notes.Checkpoint;
import dev.nodgate.evidence.notes.SigningKey;
import dev.nodgate.evidence.notes.VerifierKey;
import dev.nodgate.evidence.tree.Frontier;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Signs checkpoints. One replica signs at a time, and saves a checkpoint before anyone sees it. */
@Singleton
public class Signer {
    private static final Logger LOG = Logger.getLogger(Signer.class);
    private static final String LOCK = "signing";

    private interface Work<T> {
        T run(Handle sql) throws IOException, GeneralSecurityException;
    }

    private final Database database;
    private final Store store;
    private final KeyDirectory keys;
    private volatile @Nullable String refusal;
    private volatile long signedSize = -1;

    Signer(Database database, Store store, KeyDirectory keys, MeterRegistry meters) {
        this.database = database;
        this.store = store;
        this.keys = keys;
        meters.gauge("nodgate.audit.signing.refused", this, signer -> signer.refusal == null ? 0 : 1);
        meters.gauge("nodgate.audit.checkpoint.entries", this, signer -> signer.signedSize);
    }

    public void signIfGrown() {
        if (refusal != null || database.read(LogWriter::size) != signedSize) sign();
    }

    /** Throws {@link Problem} if the log contradicts the last checkpoint. */
    Signed sign() {
        try {
            Signed signed = locked(this::signNow);
            refusal = null;
            signedSize = signed.checkpoint().size();
            return signed;
        } catch (BadEvidence e) {
            if (refusal == null) LOG.errorf("Refusing to sign the audit log. %s", e.getMessage());
            refusal = e.getMessage();
            throw new Problem(409, "signing_refused", "The audit service refuses to sign. " + e.getMessage());
        }
    }

    @Nullable
    String refusal() {
        return refusal;
    }

    void rotate(String operator) {
        locked(sql -> addKey(operator));
    }

    private Signed signNow(Handle sql) throws IOException, GeneralSecurityException {
        SigningKey key = signingKey(sql);
        String failure =
                keys.lastVerification().map(LogStatus.Verification::failure).orElse(null);
        if (failure != null) throw new BadEvidence("The last full verification failed: " + failure);
        Optional<Signed> last = keys.lastCheckpoint();
        Frontier written = StoredTree.edge(sql);
        var stored = new StoredTree(sql);
        var tree = new Frontier();
        if (last.isPresent()) {
            Checkpoint earlier = last.get().checkpoint();
            if (written.size() < earlier.size()
                    || !earlier.hasRoot(tree.extend(stored, 0, earlier.size()).root())) {
                throw new BadEvidence("The log contradicts its last checkpoint, of " + earlier.size() + " entries.");
            }
        }
        // Built on the very hashes that gave the last root, so the new one cannot be of another history.
        var next = Checkpoint.of(key.verifier().name(), tree.extend(stored, 0, written.size()));
        if (!next.hasRoot(written.root())) throw new BadEvidence("Entries were changed after they were stored.");
        String note = key.sign(next.text());
        if (last.isPresent() && last.get().note().equals(note)) return last.get();
        keys.saveCheckpoint(note);
        return new Signed(next, note, Instant.now());
    }

    /** A replica that cannot see the others' directory must not start signing under a key of its own. */
    private SigningKey signingKey(Handle sql) throws IOException, GeneralSecurityException {
        if (keys.signingKey().isEmpty()
                && StoredLine.notes(sql, Notes.KEY_ADDED).isEmpty()) addKey(null);
        return keys.signingKey()
                .orElseThrow(
                        () -> new BadEvidence(
                                "The signing key is not in NODGATE_AUDIT_DIRECTORY. Restore it, or run \"nodgate audit rotate-key\"."));
    }

    private VerifierKey addKey(@Nullable String operator) throws IOException, GeneralSecurityException {
        VerifierKey key = keys.addKey();
        return store.changeAndWait(tx -> {
            Notes.keyAdded(tx, operator, key);
            return key;
        });
    }

    private <T> T locked(Work<T> work) {
        return database.exclusively(LOCK, sql -> {
            try {
                return work.run(sql);
            } catch (IOException | GeneralSecurityException e) {
                throw new IllegalStateException("The audit service cannot use its directory", e);
            }
        });
    }
}
