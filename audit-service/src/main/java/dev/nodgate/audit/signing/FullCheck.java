package dev.nodgate.audit.signing;

import dev.nodgate.api.LogStatus;
import dev.nodgate.audit.AuditSettings;
import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.audit.log.StoredLine;
import dev.nodgate.evidence.BadEvidence;
import dev.nodgate.evidence.log.Leaf;
import dev.nodgate.evidence.log.Verifier;
import dev.nodgate.evidence.notes.Checkpoint;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Reads the whole log against the last checkpoint, as an auditor would. Signing stops while its latest finding is a failure. */
@Singleton
public class FullCheck {
    private static final Logger LOG = Logger.getLogger(FullCheck.class);

    private final Database database;
    private final KeyDirectory keys;
    private final Signer signer;
    private final Duration every;
    private final Semaphore asked = new Semaphore(0);
    private volatile boolean running;

    FullCheck(Database database, KeyDirectory keys, Signer signer, AuditSettings settings) {
        this.database = database;
        this.keys = keys;
        this.signer = signer;
        every = settings.verifyEvery();
    }

    void start() {
        running = true;
        asked.release();
    }

    boolean isRunning() {
        return running;
    }

    /** Checks, and then waits until the next check is due or asked for. */
    public void checkAndWait() throws IOException, InterruptedException {
        if (keys.lastCheckpoint().isEmpty()) signer.sign();
        running = true;
        try {
            Checkpoint checkpoint = keys.lastCheckpoint().orElseThrow().checkpoint();
            keys.saveVerification(new LogStatus.Verification(Instant.now(), checkpoint.size(), failureOf(checkpoint)));
        } finally {
            running = asked.availablePermits() > 0;
        }
        try {
            signer.sign();
        } catch (Problem refused) {
            // The signer has logged it, and shows it from now on.
        }
        if (asked.tryAcquire(every.toMillis(), TimeUnit.MILLISECONDS)) asked.drainPermits();
    }

    private @Nullable String failureOf(Checkpoint checkpoint) {
        try {
            var verifier = new Verifier(List.of(checkpoint));
            StoredLine.forEach(
                    database,
                    () -> new Listing(StoredLine.SELECT),
                    0,
                    checkpoint.size(),
                    stored -> verifier.add(stored.line()));
            explainLateErasures(verifier, checkpoint);
            verifier.finish();
            return null;
        } catch (BadEvidence e) {
            LOG.errorf("The audit log failed its verification. %s", e.getMessage());
            return e.getMessage();
        }
    }

    /** Content may have been erased since the checkpoint. Only entries that the next check will reach count. */
    private void explainLateErasures(Verifier verifier, Checkpoint checkpoint) {
        List<StoredLine> erasures = database.read(sql -> StoredLine.notes(sql, Leaf.ERASURE));
        long size = database.read(LogWriter::size);
        for (StoredLine erasure : erasures) {
            if (erasure.seq() >= checkpoint.size() && erasure.seq() < size) verifier.explain(erasure.line());
        }
    }
}
