package dev.nodgate.cli.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.commands.DataOption;
import dev.nodgate.cli.commands.JsonOption;
import dev.nodgate.events.Worded;
import dev.nodgate.evidence.PrivateFiles;
import dev.nodgate.evidence.notes.Checkpoint;
import dev.nodgate.evidence.notes.VerifierKey;
import dev.nodgate.policy.shell.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = {
            "Save a checkpoint, the key, and exactly the entries that the checkpoint covers.",
            "With a filter or as CSV it saves only the matching entries, which cannot be verified."
        })
final class Export implements Callable<Integer> {
    enum Format implements Worded {
        JSONL,
        CSV
    }

    record Saved(
            String file,
            @Nullable String checkpoint,
            @Nullable String key,
            long entries) {}

    @Option(
            names = {"--out", "-o"},
            paramLabel = "FILE",
            description = "A new file. Default: nodgate-audit-TIME.jsonl. For a search, - prints it.")
    private @Nullable Path out;

    @Option(
            names = "--format",
            paramLabel = "jsonl|csv",
            description = "Default: csv if FILE ends in .csv, else jsonl.")
    private @Nullable Format chosen;

    @Mixin
    private final Filters filters = new Filters();

    @Mixin
    private final DataOption data = new DataOption();

    @Mixin
    private final JsonOption output = new JsonOption();

    @Override
    public Integer call() throws IOException {
        Format format = requireNonNullElse(
                chosen, String.valueOf(out).toLowerCase(Locale.ROOT).endsWith(".csv") ? Format.CSV : Format.JSONL);
        String stamp = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'")
                .withZone(ZoneOffset.UTC)
                .format(Instant.now());
        Path file = requireNonNullElse(out, Path.of("nodgate-audit-" + stamp + "." + format.word()));
        OperatorClient operator = data.operator();
        if (format == Format.JSONL && filters.asQuery().isEmpty()) {
            Saved saved = whole(operator, file);
            output.print(
                    saved,
                    () -> String.format(
                            Locale.US,
                            "Saved %,d entries. Check them, best with a key that you already trust:%n  nodgate audit verify %s",
                            saved.entries(),
                            ShellWords.join(List.of(
                                    file.toString(),
                                    "--checkpoint",
                                    String.valueOf(saved.checkpoint()),
                                    "--key",
                                    String.valueOf(saved.key())))));
            return 0;
        }
        requireNew(file);
        try (var found = new Progress(
                operator.stream("/audit/export?format=" + format.word() + filters.asQuery()), "Exporting", 0)) {
            if (isStandardOutput(file)) {
                found.transferTo(System.out);
            } else {
                PrivateFiles.write(file, found::transferTo);
                var saved = new Saved(file.toString(), null, null, found.lines() - (format == Format.CSV ? 1 : 0));
                output.print(saved, () -> String.format(Locale.US, "Saved %,d entries in %s.", saved.entries(), file));
            }
        }
        return 0;
    }

    private static Saved whole(OperatorClient operator, Path file) throws IOException {
        if (isStandardOutput(file)) throw Failure.wrongUse("a whole export is three files, so it cannot be printed");
        String base = file.toString().replaceFirst("\\.jsonl$", "");
        Path checkpointFile = Path.of(base + ".checkpoint");
        Path keyFile = Path.of(base + ".key");
        List.of(file, checkpointFile, keyFile).forEach(Export::requireNew);
        String note = operator.text("/audit/checkpoint");
        String keys = operator.text("/audit/key");
        long size = Checkpoint.open(note, VerifierKey.parseAll(keys)).size();
        try (var entries = new Progress(operator.stream("/audit/export?size=" + size), "Exporting", size)) {
            PrivateFiles.write(file, saved -> {
                entries.transferTo(saved);
                if (entries.lines() != size)
                    throw new Failure("only " + entries.lines() + " of the checkpoint's " + size
                            + " entries came, so nothing was saved");
            });
        }
        PrivateFiles.write(checkpointFile, note);
        PrivateFiles.write(keyFile, keys);
        return new Saved(file.toString(), checkpointFile.toString(), keyFile.toString(), size);
    }

    private static boolean isStandardOutput(Path file) {
        return file.toString().equals("-");
    }

    /** An older checkpoint is evidence, so none is overwritten. */
    private static void requireNew(Path file) {
        if (Files.exists(file)) throw Failure.wrongUse(file + " exists already; give another --out");
        Path directory = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(directory)) throw Failure.wrongUse("there is no directory " + directory);
    }
}
