package dev.nodgate.cli.stack;

import dev.nodgate.evidence.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** Tells the services when PostgreSQL's files were copied or put back. It goes by their change times, which no tool can set. */
record RestoreMark(DataDir data) {
    private static final String NEVER_REWRITTEN = "postgres/PG_VERSION";

    /** A tool such as rsync puts back only the files that differ, and this one always does. */
    private static final String CONTROL = "postgres/global/pg_control";

    String value() throws IOException {
        return changeTime(NEVER_REWRITTEN)
                + (Files.exists(lastRestore()) ? Files.readString(lastRestore()) : "")
                + System.getenv().getOrDefault("NODGATE_RESTORE_MARK", "");
    }

    void noteStop() {
        try {
            PrivateFiles.write(asStopped(), changeTime(CONTROL));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Before PostgreSQL starts. */
    void noticeRestore() throws IOException {
        if (!Files.exists(asStopped())) return;
        if (!Files.readString(asStopped()).equals(changeTime(CONTROL)))
            PrivateFiles.write(lastRestore(), Instant.now().toString());
        Files.delete(asStopped());
    }

    private Path asStopped() {
        return data.run().resolve("postgres-as-stopped");
    }

    private Path lastRestore() {
        return data.root().resolve("last-restore");
    }

    private String changeTime(String file) throws IOException {
        return Files.getAttribute(data.root().resolve(file), "unix:ctime").toString();
    }
}
