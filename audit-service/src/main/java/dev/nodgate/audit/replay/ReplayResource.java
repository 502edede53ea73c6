package dev.nodgate.audit.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Bytes;
import dev.nodgate.api.ReplayReport;
import dev.nodgate.api.ReplayRequest;
import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.audit.log.Segments;
import dev.nodgate.audit.log.StoredLine;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Events;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.log.LogLine;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.policy.file.PolicyError;
import dev.nodgate.policy.file.PolicyFile;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

@Path("/audit/replays")
@FromDashboard
public class ReplayResource {
    private static final Duration PROGRESS_EVERY = Duration.ofMillis(300);

    /** A quote inside a value is escaped, so no name can pass for this. */
    private static final byte[] JUDGED = "\"type\":\"action.judged\"".getBytes(UTF_8);

    private final Database database;

    /** A replay takes a core and a share of the heap from the log's writer. */
    private final Semaphore oneAtATime = new Semaphore(1);

    ReplayResource(Database database) {
        this.database = database;
    }

    /** Answers with lines of {@link ReplayReport.Progress}. A reader who hangs up ends it. */
    @POST
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public StreamingOutput replay(ReplayRequest request) {
        Replay replay;
        try {
            replay = new Replay(PolicyFile.parse(PolicyFile.decode(request.policy())), request.today());
        } catch (PolicyError bad) {
            throw new Problem(400, "invalid_policy", String.valueOf(bad.getMessage()), bad.line());
        }
        return out -> {
            if (!oneAtATime.tryAcquire()) {
                send(
                        out,
                        new ReplayReport.Progress(
                                0, 0, null, "Another replay is running. Try again when it has ended."));
                return;
            }
            try {
                run(replay, Instant.now().minus(Duration.ofDays(request.days())), out);
            } catch (Problem failure) {
                send(out, new ReplayReport.Progress(0, 0, null, failure.body().detail()));
            } finally {
                oneAtATime.release();
            }
        };
    }

    private void run(Replay replay, Instant from, OutputStream out) {
        long end = database.read(LogWriter::size);
        long start = database.read(sql -> Segments.firstSince(sql, from));
        send(out, new ReplayReport.Progress(0, end - start, null, null));
        var sinceSent = Stopwatch.createStarted();
        Supplier<Listing> history = () -> new Listing(StoredLine.SELECT)
                .where("type in ('action.judged', 'manifest.issued', 'manifest.revoked') and at >= ?", from);
        StoredLine.forEach(database, history, start, end, stored -> {
            add(replay, stored.line());
            if (sinceSent.elapsed().compareTo(PROGRESS_EVERY) < 0) return;
            send(out, new ReplayReport.Progress(stored.seq() - start, end - start, null, null));
            sinceSent.reset().start();
        });
        send(out, new ReplayReport.Progress(end - start, end - start, replay.report(Instant.now()), null));
    }

    private static void add(Replay replay, LogLine line) {
        if (Bytes.indexOf(line.leaf(), JUDGED) >= 0) Recorded.of(line).ifPresentOrElse(replay::add, replay::addErased);
        else if (line.content() != null) replay.follow(manifestChange(line.leaf(), line.content()));
    }

    private static AuthorityEvent manifestChange(byte[] leaf, byte[] content) {
        try {
            return (AuthorityEvent) Events.read(Wire.bytes(
                    ((Json.Obj) Wire.read(leaf, Json.class)).with("content", Wire.read(content, Json.class))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void send(OutputStream out, ReplayReport.Progress line) {
        try {
            out.write(Bytes.concat(Wire.bytes(line), new byte[] {'\n'}));
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
