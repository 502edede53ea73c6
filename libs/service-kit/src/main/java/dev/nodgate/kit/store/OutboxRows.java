package dev.nodgate.kit.store;

import dev.nodgate.events.Event;
import java.nio.ByteBuffer;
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

    void insert(Handle sql) {
        var rows = new ArrayList<@Nullable Object[]>();
        for (Outgoing single : singles)
            rows.add(row(single.event(), single.event().type(), single.json()));
        for (List<Outgoing> pack : packs) rows.add(row(pack.get(0).event(), null, lines(pack)));
        if (!rows.isEmpty())
            Plain.batch(sql, "insert into outbox (record_id, topic, key, type, payload) values (?, ?, ?, ?, ?)", rows);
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
    private static @Nullable Object[] row(Event first, @Nullable String type, byte[] payload) {
        return new @Nullable Object[] {first.id(), first.topic().word(), first.key(), type, payload};
    }

    private static byte[] lines(List<Outgoing> pack) {
        var lines = ByteBuffer.allocate(
                pack.stream().mapToInt(line -> line.json().length + 1).sum());
        for (Outgoing line : pack) lines.put(line.json()).put((byte) '\n');
        return lines.array();
    }
}
