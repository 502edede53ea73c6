package dev.nodgate.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.Resources;
import dev.nodgate.events.Status;
import dev.nodgate.events.VisibleText;
import dev.nodgate.evidence.log.Columns;
import dev.nodgate.evidence.log.ExportReader;
import dev.nodgate.evidence.log.LogLine;
import dev.nodgate.evidence.report.Report;
import dev.nodgate.evidence.report.ReportView;
import dev.nodgate.evidence.report.Story;
import io.quarkus.qute.Engine;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.ReflectionValueResolver;
import io.quarkus.qute.UserTagSectionHelper;
import io.quarkus.qute.ValueResolvers;
import io.quarkus.qute.Variant;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.UUID;

/** A report as one page that asks the network for nothing. It has the dashboard's own template and styles. */
public final class SavedPage {
    private static final int MAX_ROWS = 2000;
    private static final int MAX_CELL_LENGTH = 4000;

    public record Inline(String text) {
        public String hash() {
            return "sha256-"
                    + Base64.getEncoder()
                            .encodeToString(
                                    Hashing.sha256().hashString(text, UTF_8).asBytes());
        }
    }

    public record Waiting(UUID actionId, Instant at, String agent, String tool) {}

    private final Deque<LogLine> latest = new ArrayDeque<>();
    private long entries;

    private SavedPage() {}

    static String render(Report report, List<Story> stories, ByteSource export) throws IOException {
        var page = new SavedPage();
        try (InputStream in = export.openStream()) {
            ExportReader.read(in, page::add);
        }
        Engine engine = Engine.builder()
                .addDefaults()
                .addValueResolver(ValueResolvers.rawResolver())
                .addValueResolver(new ReflectionValueResolver())
                .addResultMapper(new HtmlEscaper(List.of(Variant.TEXT_HTML)))
                .addSectionHelper(new UserTagSectionHelper.Factory("report", "tag"))
                .build();
        Variant html = Variant.forContentType(Variant.TEXT_HTML);
        engine.putTemplate("tag", engine.parse(resource("dashboard/templates/tags/report.html"), html));
        return engine.parse(resource("report.html"), html)
                .data("view", new ReportView(report))
                .data(
                        "style",
                        new Inline(resource("dashboard/META-INF/resources/assets/base.css")
                                + resource("dashboard/META-INF/resources/assets/panels.css")))
                .data("script", new Inline(resource("report.js")))
                .data(
                        "pending",
                        stories.stream()
                                .filter(story -> story.outcome() == Status.PENDING)
                                .map(story -> new Waiting(
                                        story.actionId(),
                                        story.at(),
                                        VisibleText.of(story.agent()),
                                        VisibleText.of(story.tool())))
                                .toList())
                .data("entries", page.entries)
                .data("rows", page.rows())
                .render();
    }

    private void add(LogLine line) {
        byte[] content = line.content();
        latest.addFirst(
                content == null || content.length <= 4 * MAX_CELL_LENGTH
                        ? line
                        : new LogLine(line.leaf(), Arrays.copyOf(content, 4 * MAX_CELL_LENGTH)));
        if (++entries > MAX_ROWS) latest.removeLast();
    }

    private List<List<String>> rows() {
        var rows = new ArrayList<List<String>>();
        for (LogLine line : latest) {
            rows.add(Columns.of(entries - 1 - rows.size(), line).stream()
                    .map(cell -> VisibleText.of(
                            cell.length() <= MAX_CELL_LENGTH
                                    ? cell
                                    : cell.substring(0, cell.offsetByCodePoints(MAX_CELL_LENGTH, -1)) + "… (cut)"))
                    .toList());
        }
        return rows;
    }

    private static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource(name), UTF_8);
    }
}
