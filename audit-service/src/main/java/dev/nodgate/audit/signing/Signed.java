package dev.nodgate.audit.signing;

import dev.nodgate.evidence.notes.Checkpoint;
import java.time.Instant;

record Signed(Checkpoint checkpoint, String note, Instant at) {}
