package dev.nodgate.cli.plans;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.nodgate.cli.Failure;
import dev.nodgate.events.Brief;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** Reads a brief: a title, then a heading for each section and one for the paths. */
public final class BriefFile {
    public static final String TEMPLATE = """
            # A title of one line

            ## What users will see change

            ## What they will not

            ## Risks and mitigations

            ## Verification

            ## Size

            ## Technical detail (optional)

            ## Paths
            - src/**
            """;

    /** A heading is known by its key words, so that it can be put in the writer's own. */
    private enum Section {
        UNCHANGED("What they will not", "(what |users? |they ).*(\\bnot\\b|won.?t|same).*|unchanged.*|not changing"),
        VISIBLE("What users will see change", "(what|users?) .*(see|change).*|(user.)?visible changes?|changes"),
        RISKS("Risks and mitigations", "risks?\\b.*"),
        VERIFICATION("Verification", "verif.*|how .*(verif|test).*|test plan|testing"),
        SIZE("Size", "(estimated )?size\\b.*"),
        DETAIL("Technical detail", "(optional:? )?technical.*"),
        PATHS("Paths", "(allowed |affected )?paths\\b.*|files:?|scope:?");

        private final String heading;
        private final Pattern words;

        Section(String heading, String words) {
            this.heading = heading;
            this.words = Pattern.compile("(\\d+[.)]? )?(" + words + ")", Pattern.CASE_INSENSITIVE);
        }
    }

    private record Heading(int level, String text, int line, int end) {
        Optional<Section> section() {
            return Arrays.stream(Section.values())
                    .filter(section ->
                            section.words.matcher(text.replace('_', ' ')).matches())
                    .findFirst();
        }
    }

    private final List<String> lines;
    private final Map<Section, String> sections = new EnumMap<>(Section.class);

    private BriefFile(String markdown) {
        lines = markdown.lines().toList();
    }

    /** Throws {@link Failure} naming what is missing. Text under a heading that is not known is never dropped. */
    public static Brief parse(String markdown, String worktree) {
        return new BriefFile(markdown).read(headings(markdown), worktree);
    }

    private static List<Heading> headings(String markdown) {
        var headings = new ArrayList<Heading>();
        var document = Parser.builder()
                .includeSourceSpans(IncludeSourceSpans.BLOCKS)
                .build()
                .parse(markdown);
        for (var node = document.getFirstChild(); node != null; node = node.getNext()) {
            if (!(node instanceof org.commonmark.node.Heading heading)) continue;
            String text = TextContentRenderer.builder().build().render(heading);
            headings.add(new Heading(
                    heading.getLevel(),
                    CharMatcher.whitespace().trimAndCollapseFrom(text, ' '),
                    heading.getSourceSpans().get(0).getLineIndex(),
                    heading.getSourceSpans().get(0).getLineIndex()
                            + heading.getSourceSpans().size()));
        }
        return headings;
    }

    private Brief read(List<Heading> headings, String worktree) {
        if (headings.size() < 2) throw problem("it needs a title and sections, each as a Markdown heading");
        Heading title = headings.get(0);
        int level = headings.get(1).level();
        List<Heading> starts = headings.stream()
                .skip(1)
                .filter(heading -> heading.level() <= level)
                .toList();
        if (title.level() == level && title.section().isPresent()) throw problem("its first heading must be its title");
        var further = new ArrayList<>(
                List.of(text(0, title.line()), text(title.end(), starts.get(0).line())));
        for (int i = 0; i < starts.size(); i++) {
            Heading heading = starts.get(i);
            int end = i + 1 < starts.size() ? starts.get(i + 1).line() : lines.size();
            Optional<Section> section = heading.section();
            if (section.isEmpty()) further.add(text(heading.line(), end));
            else if (sections.put(section.get(), text(heading.end(), end)) != null) {
                throw problem(
                        "line " + (heading.line() + 1) + " starts a second \"" + section.get().heading + "\" section");
            }
        }
        further.add(0, sections.getOrDefault(Section.DETAIL, ""));
        requireSections();
        return new Brief(
                worktree,
                title.text(),
                paths(),
                section(Section.VISIBLE),
                section(Section.UNCHANGED),
                section(Section.RISKS),
                section(Section.VERIFICATION),
                section(Section.SIZE),
                Strings.emptyToNull(
                        further.stream().filter(part -> !part.isEmpty()).collect(joining("\n\n"))));
    }

    private void requireSections() {
        String missing = Arrays.stream(Section.values())
                .filter(section -> section != Section.DETAIL && section(section).isEmpty())
                .map(section -> "\"" + section.heading + "\"")
                .collect(joining(", "));
        if (!missing.isEmpty()) throw problem("these sections are missing or empty: " + missing);
    }

    /** From the text itself, since Markdown would read a pattern's stars as emphasis. */
    private List<String> paths() {
        var paths = new ArrayList<String>();
        for (String line : section(Section.PATHS).lines().toList()) {
            String item = CharMatcher.whitespace().trimFrom(line).replaceFirst("^([-*+]|\\d+[.)])\\h+", "");
            if (item.isEmpty() || item.startsWith("```") || item.startsWith("~~~")) continue;
            Matcher quoted = Pattern.compile("^`([^`]+)`|\\G, *`([^`]+)`").matcher(item);
            if (item.startsWith("`"))
                quoted.results().forEach(path -> paths.add(requireNonNullElse(path.group(1), path.group(2))));
            else if (CharMatcher.whitespace().matchesNoneOf(item)) paths.add(item);
            else
                throw problem(
                        "under \"Paths\", give one path a line, in `backticks` if it has a space or a note after it");
        }
        return paths;
    }

    private String section(Section section) {
        return sections.getOrDefault(section, "");
    }

    private String text(int from, int to) {
        return String.join("\n", lines.subList(from, to)).strip();
    }

    private static Failure problem(String cause) {
        return Failure.wrongUse(
                "the plan was not submitted: " + cause + ". \"nodgate plan template\" prints the form.");
    }
}
