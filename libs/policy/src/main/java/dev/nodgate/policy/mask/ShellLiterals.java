package dev.nodgate.policy.mask;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;
import org.treesitter.TreeSitterBash;

/** Narrows suspected secrets in a command to the parts that the shell treats as data, so a mask never hides code. */
final class ShellLiterals {
    private static final Pattern RUNS_TEXT = Pattern.compile(
            "\\beval\\b|sh\\s+-\\w*c\\b|\\|\\s*(?:sudo\\s+)?\\w*sh\\b|<<<|\\b(?:python\\d?|node|perl|ruby)\\s+-[ce]\\b");
    private static final Pattern AS_PROGRAM = Pattern.compile(
            "(?:^|[;&|(`{\\n]|\\b(?:sudo|exec|env|nohup|time|command|xargs|then|do|else|ssh [^\\s;]{1,256}+))[ \\t]{0,64}+\"?+\\$\\{?+(\\w++)");
    private static final Pattern USE = Pattern.compile("\\$\\{?+(\\w++)");
    private static final Pattern LIKE_CODE = Pattern.compile("[a-z-]*|[./~].*|.*\\s.*", Pattern.DOTALL);
    private static final Pattern NESTED_CODE = Pattern.compile("`|\\$[({]|\\$[A-Z_]{2,}\\b|\\n");
    private static final Pattern SHELL_SYNTAX = Pattern.compile("[\\s;|&<>()`$]");

    /** On broken input the parser's time grows faster than its length. Past this, only plain words are masked. */
    private static final int MAX_PARSED_LENGTH = 8 << 10;

    private final String command;

    /** Where each literal starts, and the literal without its quotes. */
    private final NavigableMap<Integer, Span> literals = new TreeMap<>();

    private final Set<Integer> closingQuotes = new HashSet<>();
    private final Set<String> executedVariables = new HashSet<>();
    private int quotesCountedTo;
    private final int[] quotesSeen = new int[2];

    ShellLiterals(String command) {
        this.command = command;
        (RUNS_TEXT.matcher(command).find() ? USE : AS_PROGRAM)
                .matcher(command)
                .results()
                .forEach(use -> executedVariables.add(use.group(1)));
        if (isParsed()) parse();
    }

    private boolean isParsed() {
        return command.length() <= MAX_PARSED_LENGTH;
    }

    private void parse() {
        // With ASCII alone, the parser's byte offsets are also character offsets.
        String ascii = CharMatcher.inRange((char) 1, '~').negate().replaceFrom(command, 'x');
        try (var parser = new TSParser()) {
            parser.setLanguage(new TreeSitterBash());
            try (TSTree tree = parser.parseString(null, ascii);
                    var cursor = new TSTreeCursor(tree.getRootNode())) {
                collectLiterals(cursor);
            }
        }
    }

    private void collectLiterals(TSTreeCursor cursor) {
        while (true) {
            TSNode node = cursor.currentNode();
            String type = node.getType();
            if (type.endsWith("string")) closingQuotes.add(node.getEndByte() - 1);
            if (!type.equals("command_name") && cursor.gotoFirstChild()) continue;
            int start = node.getStartByte();
            int end = node.getEndByte();
            switch (type) {
                case "word", "number", "string_content", "heredoc_body", "heredoc_content", "comment" ->
                    literals.put(start, new Span(start, end, null));
                case "raw_string" -> literals.put(start, new Span(start + 1, end - 1, null));
                case "ansi_c_string" -> literals.put(start, new Span(start + 2, end - 1, null));
                default -> {}
            }
            while (!cursor.gotoNextSibling()) {
                if (!cursor.gotoParent()) return;
            }
        }
    }

    /** The suspects must be in order of their start. */
    List<Span> narrow(List<Span> suspects) {
        var kept = new ArrayList<Span>();
        for (Span suspect : suspects) {
            if (suspect.variable() == null
                    && !SHELL_SYNTAX.matcher(suspect.in(command)).find()) {
                // A recognised token, with nothing in it that a shell acts on.
                kept.add(suspect);
                continue;
            }
            if (executedVariables.contains(suspect.variable())
                    && LIKE_CODE.matcher(suspect.in(command)).matches()) {
                continue;
            }
            if (!isParsed()) {
                Span word = before(SHELL_SYNTAX, suspect);
                if (!word.isEmpty()) kept.add(word);
                continue;
            }
            int first = requireNonNullElse(literals.floorKey(suspect.start()), 0);
            if (startsAtClosingQuote(suspect, literals.get(first))) continue;
            Span data = isSingleQuoted(suspect) ? suspect : before(NESTED_CODE, suspect);
            for (Span literal : literals.subMap(first, suspect.end()).values()) {
                Span part = data.clip(literal.start(), literal.end());
                if (!part.isEmpty()) kept.add(part);
            }
        }
        return kept;
    }

    private boolean isSingleQuoted(Span suspect) {
        Span literal = literals.get(suspect.start() - 1);
        return literal != null && literal.start() == suspect.start() && literal.end() == suspect.end();
    }

    /** In {@code echo "password="; rm x; echo ""} the quote after the name ends a string, and what follows is code. */
    private boolean startsAtClosingQuote(Span suspect, @Nullable Span literal) {
        int quoteAt = suspect.start() - 1;
        int kind = "\"'".indexOf(command.charAt(Math.max(0, quoteAt)));
        if (kind < 0) return false;
        if (closingQuotes.contains(quoteAt)) return true;
        if (literal == null || literal.start() > quoteAt || literal.end() <= quoteAt) return false;
        // Inside a literal, which may be a script for another shell, quotes can only be counted.
        if (quotesCountedTo < literal.start() || quotesCountedTo > quoteAt) {
            quotesCountedTo = literal.start();
            Arrays.fill(quotesSeen, 0);
        }
        for (; quotesCountedTo < quoteAt; quotesCountedTo++) {
            int seen = "\"'".indexOf(command.charAt(quotesCountedTo));
            if (seen >= 0) quotesSeen[seen]++;
        }
        return quotesSeen[kind] % 2 == 1;
    }

    private Span before(Pattern syntax, Span part) {
        Matcher code = syntax.matcher(command).region(part.start(), part.end());
        return code.find() ? part.clip(part.start(), code.start()) : part;
    }
}
