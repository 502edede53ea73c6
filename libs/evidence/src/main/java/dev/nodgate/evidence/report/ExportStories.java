package dev.nodgate.evidence.report;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import dev.nodgate.evidence.BadEvidence;
import dev.nodgate.evidence.log.ExportReader;
import dev.nodgate.evidence.log.Leaf;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** The stories in an export, and the time that it spans. */
public record ExportStories(List<Story> stories, Instant first, Instant last) {
    /** It reads the file twice, so that it need keep only eight bytes for each automatic verdict. */
    public static ExportStories read(ByteSource export) throws IOException {
        LongStream.Builder allowed = LongStream.builder();
        var times = new LongSummaryStatistics();
        forEachLeaf(export, leaf -> {
            times.accept(leaf.at().toEpochMilli());
            if (leaf.is(Story.JUDGED, "allowed")) allowed.add(keyOf(leaf));
        });
        if (times.getCount() == 0) throw new BadEvidence("The file holds no entries.");
        long[] letRun = allowed.build().toArray();
        Arrays.sort(letRun);

        ListMultimap<UUID, Leaf> byAction =
                MultimapBuilder.linkedHashKeys().arrayListValues().build();
        forEachLeaf(export, leaf -> {
            boolean isRoutine = (leaf.type().equals(Story.JUDGED) || leaf.type().equals(Story.REPORTED))
                    && Arrays.binarySearch(letRun, keyOf(leaf)) >= 0;
            if (leaf.actionId() != null && !isRoutine) byAction.put(leaf.actionId(), leaf);
        });
        return new ExportStories(
                byAction.keySet().stream()
                        .flatMap(id -> Story.of(id, byAction.get(id)).stream())
                        .toList(),
                Instant.ofEpochMilli(times.getMin()),
                Instant.ofEpochMilli(times.getMax()));
    }

    private static long keyOf(Leaf leaf) {
        return Hashing.sha256()
                .hashUnencodedChars(leaf.actionId() + " " + leaf.agent())
                .asLong();
    }

    private static void forEachLeaf(ByteSource export, Consumer<Leaf> reader) throws IOException {
        try (InputStream in = export.openStream()) {
            ExportReader.read(in, line -> reader.accept(line.fields()));
        }
    }
}
