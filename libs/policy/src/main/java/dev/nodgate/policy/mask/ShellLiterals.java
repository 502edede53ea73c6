package dev.nodgate.policy.mask;

import com.google.common.base.CharMatcher;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;
import org.treesitter.TreeSitterBash;

/**
 * Decides how much of each suspect in a command to mask, so that a mask never hides code: all of it where the shell
 * takes it as one quoted literal, else only its inert part, and none where the command may go on to run it.
 */
final class ShellLiterals {
    /** The parser's time and memory grow with the square of the syntax. Past these, only inert parts are masked. */
    private static final int MAX_PARSED_LENGTH = 16 << 10;

    private static final int MAX_PARSED_SYNTAX = 200;
    private static final CharMatcher SYNTAX = CharMatcher.anyOf("|&;(){}[]<>$`\"'\n");

    private static final Pattern USE =
            Pattern.compile("(?<program>(?:^|[;&|(`\\n])[ \\t]{0,64}+\"?+)?\\$\\{?+(?<variable>\\w++)");
    private static final Pattern LIKE_CODE = Pattern.compile("(?s)[a-z]{1,10}|[./~].*|.*[\\s;|&`].*");
    private static final Pattern EXPANSION = Pattern.compile("`|\\$[\\w({]");

    private final String command;

    /** Each quoted string, without its quotes. */
    private final Set<Span> literals = new HashSet<>();

    private final Set<Integer> closingQuotes = new HashSet<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> usedAsProgram = new HashSet<>();

    ShellLiterals(String command) {
        this.command = command;
        for (Matcher use = USE.matcher(command); use.find(); ) {
            used.add(use.group("variable"));
            if (use.group("program") != null) usedAsProgram.add(use.group("variable"));
        }
        if (command.length() <= MAX_PARSED_LENGTH && SYNTAX.countIn(command) <= MAX_PARSED_SYNTAX) parse();
    }

    Span maskable(Suspect suspect) {
        Span whole = suspect.whole();
        String variable = suspect.variable();
        boolean mayRun = usedAsProgram.contains(variable)
                || (used.contains(variable)
                        && LIKE_CODE.matcher(whole.in(command)).matches());
        boolean followsAString = variable != null && closingQuotes.contains(whole.start() - 1);
        if (mayRun || followsAString) return new Span(whole.start(), whole.start());
        if (!literals.contains(whole)) return suspect.inert();
        return command.charAt(whole.start() - 1) == '"' ? whole.before(EXPANSION, command) : whole;
    }

    private void parse() {
        // With ASCII alone, the parser's byte offsets are also character offsets.
        String ascii = CharMatcher.inRange((char) 1, '~').negate().replaceFrom(command, 'x');
        try (var parser = new TSParser()) {
            parser.setLanguage(new TreeSitterBash());
            try (TSTree tree = parser.parseString(null, ascii);
                    var cursor = new TSTreeCursor(tree.getRootNode())) {
                if (!tree.getRootNode().hasError()) collectStrings(cursor);
            }
        }
    }

    private void collectStrings(TSTreeCursor cursor) {
        while (true) {
            TSNode node = cursor.currentNode();
            String type = node.getType();
            if (type.endsWith("string")) {
                literals.add(
                        new Span(node.getStartByte() + (type.equals("ansi_c_string") ? 2 : 1), node.getEndByte() - 1));
                closingQuotes.add(node.getEndByte() - 1);
            }
            if (cursor.gotoFirstChild()) continue;
            while (!cursor.gotoNextSibling()) {
                if (!cursor.gotoParent()) return;
            }
        }
    }
}
