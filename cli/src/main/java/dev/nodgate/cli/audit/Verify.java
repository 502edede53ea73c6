package dev.nodgate.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.commands.JsonOption;
import dev.nodgate.cli.commands.TextTable;
import dev.nodgate.evidence.BadEvidence;
import dev.nodgate.evidence.log.ExportReader;
import dev.nodgate.evidence.log.Leaf;
import dev.nodgate.evidence.log.Receipt;
import dev.nodgate.evidence.log.Verifier;
import dev.nodgate.evidence.notes.Checkpoint;
import dev.nodgate.evidence.notes.VerifierKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = "Check an export against its checkpoint, or a receipt by itself. Works offline.")
final class Verify implements Callable<Integer> {
    private static final int MAX_SMALL_FILE_BYTES = 32 << 20;

    record Finding(
            boolean verified,
            @Nullable String failure,
            Verifier.@Nullable Verified log,
            @Nullable List<Leaf> action) {}

    @Parameters(paramLabel = "FILE", description = "An export or a receipt.")
    private Path file;

    @Option(
            names = {"--checkpoint", "--older"},
            paramLabel = "FILE",
            description = "The export's checkpoint. Add older ones to prove that the log only grew.")
    private List<Path> checkpoints = new ArrayList<>();

    @Option(
            names = "--key",
            paramLabel = "FILE",
            required = true,
            description = "The verifier keys that you trust, one a line.")
    private Path keyFile = Path.of("");

    @Mixin
    private final JsonOption output = new JsonOption();

    @Override
    public Integer call() {
        Finding finding;
        try {
            List<VerifierKey> keys = VerifierKey.parseAll(new String(read(keyFile), UTF_8));
            finding = checkpoints.isEmpty()
                    ? new Finding(true, null, null, Receipt.verify(read(file), keys))
                    : new Finding(true, null, export(keys), null);
        } catch (BadEvidence e) {
            finding = new Finding(false, e.getMessage(), null, null);
        }
        String text = describe(finding);
        output.print(finding, () -> text);
        return finding.verified() ? 0 : Failure.NEGATIVE;
    }

    private Verifier.Verified export(List<VerifierKey> keys) {
        List<Checkpoint> signed = checkpoints.stream()
                .map(note -> Checkpoint.open(new String(read(note), UTF_8), keys))
                .toList();
        var verifier = new Verifier(signed);
        try (var in = new Progress(
                Files.newInputStream(file),
                "Verifying",
                signed.stream().mapToLong(Checkpoint::size).max().orElse(0))) {
            ExportReader.read(in, verifier::add);
        } catch (IOException e) {
            throw Failure.cannotRead(file, e);
        }
        return verifier.finish();
    }

    private static String describe(Finding finding) {
        if (finding.log() != null) {
            Verifier.Verified log = finding.log();
            return String.format(
                            Locale.US,
                            "Verified: %,d entries of %s, %,d of them erased on record.",
                            log.entries(),
                            log.origin(),
                            log.erased())
                    + log.grewFrom().stream()
                            .map(size -> String.format(Locale.US, "%nThe log has only grown since it had %,d.", size))
                            .collect(joining());
        }
        if (finding.action() == null) return "NOT verified. " + finding.failure();
        var table = new TextTable("TIME", "EVENT", "AGENT", "OUTCOME", "OPERATOR");
        for (Leaf leaf : finding.action()) {
            table.add(
                    leaf.at().toString(),
                    leaf.type(),
                    Strings.nullToEmpty(leaf.agent()),
                    Strings.nullToEmpty(leaf.outcome()),
                    Strings.nullToEmpty(leaf.operator()));
        }
        return "Verified: the log holds these entries for "
                + finding.action().get(0).actionId() + ".\n" + table;
    }

    private static byte[] read(Path small) {
        try (InputStream in = Files.newInputStream(small)) {
            return in.readNBytes(MAX_SMALL_FILE_BYTES);
        } catch (IOException e) {
            throw Failure.cannotRead(small, e);
        }
    }
}
