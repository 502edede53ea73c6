package dev.nodgate.audit.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.sql.SQLException;
import java.time.Instant;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Rows in PostgreSQL's binary COPY format, the cheapest way to insert many. */
final class BinaryCopy {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0};
    private static final long POSTGRES_EPOCH_SECOND =
            Instant.parse("2000-01-01T00:00:00Z").getEpochSecond();
    private static final int NULL = -1;

    private final ByteBuf out =
            Unpooled.buffer(64 << 10).writeBytes(SIGNATURE).writeInt(0).writeInt(0);

    BinaryCopy row(int columns) {
        out.writeShort(columns);
        return this;
    }

    BinaryCopy bigint(long value) {
        out.writeInt(Long.BYTES).writeLong(value);
        return this;
    }

    BinaryCopy bool(boolean value) {
        out.writeInt(1).writeBoolean(value);
        return this;
    }

    BinaryCopy time(Instant time) {
        return bigint((time.getEpochSecond() - POSTGRES_EPOCH_SECOND) * 1_000_000 + time.getNano() / 1000);
    }

    BinaryCopy uuid(@Nullable UUID id) {
        if (id == null) return bytes(null);
        out.writeInt(2 * Long.BYTES).writeLong(id.getMostSignificantBits()).writeLong(id.getLeastSignificantBits());
        return this;
    }

    BinaryCopy text(@Nullable String text) {
        return bytes(text == null ? null : text.getBytes(UTF_8));
    }

    BinaryCopy bytes(byte @Nullable [] bytes) {
        if (bytes == null) out.writeInt(NULL);
        else out.writeInt(bytes.length).writeBytes(bytes);
        return this;
    }

    void into(String table, Handle sql) {
        out.writeShort(-1);
        try {
            CopyIn copy = sql.getConnection()
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("copy " + table + " from stdin (format binary)");
            try {
                copy.writeToCopy(out.array(), out.arrayOffset(), out.writerIndex());
                copy.endCopy();
            } finally {
                if (copy.isActive()) copy.cancelCopy();
            }
        } catch (SQLException e) {
            throw new UnableToExecuteStatementException(e, null);
        }
    }
}
