package dev.nodgate.evidence.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import dev.nodgate.evidence.BadEvidence;
import dev.nodgate.evidence.notes.Checkpoint;
import dev.nodgate.evidence.notes.VerifierKey;
import dev.nodgate.evidence.report.ExportStories;
import dev.nodgate.evidence.report.Report;
import dev.nodgate.evidence.report.ReportView;
import dev.nodgate.evidence.report.Reporter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Tampers with the sample log in examples/audit, and measures it. */
class SampleLogTest {
    private static final Path SAMPLE = Path.of(System.getProperty("nodgate.home"), "examples/audit");

    private final List<String> lines =
            new ArrayList<>(read("sample.jsonl").lines().toList());
    private final Checkpoint checkpoint =
            Checkpoint.open(read("sample.checkpoint"), VerifierKey.parseAll(read("sample.key")));

    private static String read(String name) {
        try {
            return Files.readString(SAMPLE.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Verifier.Verified verify(String export) throws IOException {
        var verifier = new Verifier(List.of(checkpoint));
        ExportReader.read(new ByteArrayInputStream(export.getBytes(UTF_8)), verifier::add);
        return verifier.finish();
    }

    private void assertFails(List<String> export, String cause) {
        assertThatThrownBy(() -> verify(String.join("\n", export)))
                .isInstanceOf(BadEvidence.class)
                .hasMessageContaining(cause);
    }

    @Test
    void itVerifiesHoweverItWasSaved() throws IOException {
        assertThat(verify(String.join("\n", lines)).entries()).isEqualTo(lines.size());
        assertThat(verify("\uFEFF" + String.join("\r\n", lines) + "\r\n\r\n").entries())
                .isEqualTo(lines.size());
    }

    @Test
    void noCharacterCanBeChanged() {
        String whole = String.join("\n", lines);
        var random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            var changed = new StringBuilder(whole);
            int at = random.nextInt(whole.length());
            changed.setCharAt(at, whole.charAt(at) == 'x' ? 'y' : 'x');
            assertThatThrownBy(() -> verify(changed.toString())).isInstanceOf(BadEvidence.class);
        }
    }

    @Test
    void eachKindOfTamperingIsNamed() {
        assertFails(lines.subList(0, lines.size() - 1), "deleted or cut off");
        assertFails(lines.subList(1, lines.size()), "deleted or cut off");
        assertFails(
                ImmutableList.<String>builder().addAll(lines).add(lines.get(0)).build(), "more entries");
        assertFails(
                Lists.transform(lines, line -> line.replaceFirst(",\"content\":.*", ",\"content\":null}")),
                "no erasure");
        assertFails(
                Lists.transform(lines, line -> line.replace("\"amount_usd\":3", "\"amount_usd\":1")),
                "does not match its hash");
        Collections.swap(lines, 5, 6);
        assertFails(lines, "do not give the root");
    }

    @Test
    void itGivesTheFiguresThatTheManualStates() throws IOException {
        ExportStories read = ExportStories.read(MoreFiles.asByteSource(SAMPLE.resolve("sample.jsonl")));
        var reporter = new Reporter(
                new Report.Scope(read.first(), read.last().plusSeconds(1), null, null, null, null, null),
                new Report.Thresholds(5, 0.95, Duration.ofSeconds(5)));
        read.stories().forEach(reporter::add);
        Report report = reporter.report();

        assertThat(new ReportView(report).tiles()).contains(new ReportView.Tile("Approval rate", "66.7%"));
        assertThat(List.of(
                        report.overall().expired(),
                        report.overall().payloadChanged(),
                        report.overall().pending()))
                .containsOnly(1L);
        assertThat(report.flags().rubberStamp())
                .extracting(Report.Figures::name)
                .containsExactly("approver-a");
        assertThat(report.flags().unmatchedExecute()).isEmpty();
    }

    @Test
    void noCellCanStartAFormula() {
        assertThat(Columns.csv(List.of("=1+1", " @a", "a;-b", "a\"b,c", "2030-01-31")))
                .isEqualTo("\"'=1+1\",\"' @a\",\"a;'-b\",\"a\"\"b,c\",\"2030-01-31\"\r\n");
    }
}
