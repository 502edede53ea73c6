package dev.nodgate.kit.store;

import dev.nodgate.events.Event;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The events of one transaction. Those for a packed topic share rows, which is what makes the busy path cheap. */
final class OutboxRows {
    private static final int PACK_BYTES = 1 << 20;

    private final List<Outgoing> singles = new ArrayList<>();
    private final List<List<Outgoing>> packs = new ArrayList<>();
    private int lastPackBytes;

    void add(Outgoing outgoing) {
        if (!outgoing.event().topic().isPacked()) {
            singles.add(outgoing);
            return;
        }
        if (packs.isEmpty() || lastPackBytes + outgoing.json().length > PACK_BYTES) {
            packs.add(new ArrayList<>());
            lastPackBytes = 0;
        }
        packs.get(packs.size() - 1).add(outgoing);
        lastPackBytes += outgoing.json().length + 1;
    }

    void insert(Handle sql) throws SQLException {
        if (singles.isEmpty() && packs.isEmpty()) return;
        try (PreparedStatement insert = sql.getConnection()
                .prepareStatement("insert into outbox (record_id, topic, key, type, payload) values (?, ?, ?, ?, ?)")) {
            for (Outgoing single : singles)
                addRow(insert, single.event(), single.event().type(), single.json());
            for (List<Outgoing> pack : packs) addRow(insert, pack.get(0).event(), null, lines(pack));
            insert.executeBatch();
        }
    }

    void forEach(Consumer<Event> listener) {
        singles.forEach(single -> listener.accept(single.event()));
        packs.forEach(pack -> pack.forEach(line -> listener.accept(line.event())));
    }

    void announceTo(OutboxSignal signal) {
        if (singles.stream().anyMatch(single -> single.event().topic().isAwaited())) signal.urgent();
        else if (!singles.isEmpty() || !packs.isEmpty()) signal.routine();
    }

    /** A row takes its id from its first event, so it is the same each time the relay sends it. */
    private static void addRow(PreparedStatement insert, Event first, @Nullable String type, byte[] payload)
            throws SQLException {
        insert.setObject(1, first.id());
        insert.setString(2, first.topic().word());
        insert.setString(3, first.key());
        insert.setString(4, type);
        insert.setBytes(5, payload);
        insert.addBatch();
    }

    private static byte[] lines(List<Outgoing> pack) {
        var lines = ByteBuffer.allocate(
                pack.stream().mapToInt(line -> line.json().length + 1).sum());
        for (Outgoing line : pack) lines.put(line.json()).put((byte) '\n');
        return lines.array();
    }
}
