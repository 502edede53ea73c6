package dev.nodgate.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.Erased;
import dev.nodgate.api.ErasurePreview;
import dev.nodgate.api.ErasureRequest;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.commands.DataOption;
import dev.nodgate.cli.commands.JsonOption;
import dev.nodgate.cli.commands.TextTable;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "erase",
        description = {
            "Remove what agents and operators wrote from the log, for good. Every proof stays valid.",
            "It takes each action with an entry that matches all the filters. Without --yes it only shows what would go."
        })
final class Erase implements Runnable {
    private static final int MAX_EXAMPLE_LENGTH = 100;

    @Option(names = "--action", paramLabel = "ID")
    private @Nullable String action;

    @Option(names = "--run", paramLabel = "NAME")
    private @Nullable String run;

    @Option(names = "--text", paramLabel = "TEXT", description = "Occurs in the content, in this letter case.")
    private @Nullable String text;

    @Option(
            names = "--reason",
            paramLabel = "TEXT",
            description = "Why. It stays in the log, so name nothing that is being erased.")
    private @Nullable String reason;

    @Option(names = "--yes", description = "Erase. It needs --reason.")
    private boolean confirmed;

    @Mixin
    private final Filters filters = new Filters();

    @Mixin
    private final DataOption data = new DataOption();

    @Mixin
    private final JsonOption output = new JsonOption();

    @Override
    public void run() {
        OperatorClient operator = data.operator();
        ErasurePreview preview = operator.post("/audit/erasure-previews", request(null), ErasurePreview.class);
        if (!confirmed) {
            output.print(preview, () -> describe(preview));
            return;
        }
        long entries = 0;
        for (boolean more = true; more; ) {
            Erased erased = operator.post("/audit/erasures", request(preview.before()), Erased.class);
            entries += erased.entries();
            more = erased.more();
        }
        var total = new Erased(entries, false);
        output.print(total, () -> "Erased the content of " + count(total.entries(), "entry", "entries") + ".");
    }

    private ErasureRequest request(@Nullable Long before) {
        return new ErasureRequest(
                action,
                run,
                text,
                filters.agent,
                filters.tool,
                filters.outcome,
                filters.rule,
                filters.operator,
                Objects.toString(filters.from, null),
                Objects.toString(filters.to, null),
                before,
                reason);
    }

    private static String describe(ErasurePreview preview) {
        if (preview.entries() == 0) return "Nothing that matches has any content left.";
        var table = new TextTable("ENTRY", "CONTENT");
        for (AuditEntry entry : preview.examples()) {
            String content = new String(Wire.bytes(requireNonNullElse(entry.content(), Json.Obj.EMPTY)), UTF_8);
            table.add(
                    String.valueOf(entry.index()),
                    Ascii.truncate(content.replaceFirst("\"salt\":\"\\w+\",?", ""), MAX_EXAMPLE_LENGTH, "… (cut)"));
        }
        return "This would erase the content of %s, of %s. The first:\n%s\n\nNothing has been erased. To do it, add --yes and --reason."
                .formatted(
                        count(preview.entries(), "entry", "entries"),
                        count(preview.actions(), "action", "actions"),
                        table);
    }

    private static String count(long number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }
}
