package dev.nodgate.policy.file;

import com.google.common.io.CharStreams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Parses one YAML or JSON document within fixed limits. */
final class YamlDocument {
    private static final int MAX_NESTING = 64;

    /** Counted with aliases expanded, which is what stops a few lines from unfolding into gigabytes. */
    private static final int MAX_VALUES = 500_000;

    private static final Pattern MISPLACED_NO_BREAK_SPACE = Pattern.compile("(?m)^ *+(?:-|[^\\s:#]++:)?+ *+\\u00A0");

    private int values;

    private YamlDocument() {}

    static String decode(byte[] bytes) {
        try (var reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            return CharStreams.toString(reader);
        } catch (IOException e) {
            throw new PolicyError(1, "the file is not UTF-8 text; save it as UTF-8");
        }
    }

    static Value parse(String source) {
        var options = new LoaderOptions();
        options.setNestingDepthLimit(MAX_NESTING);
        options.setMaxAliasesForCollections(MAX_VALUES);
        try {
            String text = asYaml(source);
            refuseNoBreakSpaces(text);
            Node root = new Yaml(options).compose(new StringReader(text));
            if (root == null) throw new PolicyError(1, "the file is empty");
            new YamlDocument().checkSize(root, 0);
            return new Value("the policy", root);
        } catch (MarkedYAMLException e) {
            String context = e.getContext() == null ? "" : e.getContext() + ", ";
            throw new PolicyError(e.getProblemMark().getLine() + 1, context + e.getProblem());
        } catch (ReaderException e) {
            int line = lineAt(source, Math.max(0, source.indexOf(e.getCodePoint())));
            throw new PolicyError(line, "the character U+%04X is not allowed".formatted(e.getCodePoint()));
        } catch (YAMLException e) {
            throw new PolicyError(1, String.valueOf(e.getMessage()));
        }
    }

    /** Text pasted from a web page has them. YAML would take one as part of a key, and so change the file's shape. */
    private static void refuseNoBreakSpaces(String text) {
        Matcher found = MISPLACED_NO_BREAK_SPACE.matcher(text);
        if (found.find()) {
            throw new PolicyError(
                    lineAt(text, found.start()), "a no-break space (U+00A0) stands where a space belongs");
        }
    }

    private static int lineAt(String text, int index) {
        return (int) text.substring(0, index + 1).lines().count();
    }

    /** SnakeYAML reads YAML 1.1, which has all of JSON but its tabs for indenting and its escaped slash. */
    static String asYaml(String source) {
        if (!source.stripLeading().startsWith("{")) return source;
        return source.replace('\t', ' ').replaceAll("(\\\\\\\\)|\\\\(/)", "$1$2");
    }

    private void checkSize(Node node, int depth) {
        if (++values > MAX_VALUES || depth > MAX_NESTING) {
            throw new PolicyError(
                    node.getStartMark().getLine() + 1,
                    "with its aliases expanded the file passes %d values or %d levels"
                            .formatted(MAX_VALUES, MAX_NESTING));
        }
        if (node instanceof SequenceNode list) {
            for (Node item : list.getValue()) checkSize(item, depth + 1);
        } else if (node instanceof MappingNode mapping) {
            for (NodeTuple member : mapping.getValue()) checkSize(member.getValueNode(), depth + 1);
        }
    }
}
