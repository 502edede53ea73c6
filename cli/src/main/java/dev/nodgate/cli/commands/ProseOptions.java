package dev.nodgate.cli.commands;

import dev.nodgate.policy.call.Prose;
import java.util.EnumMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The fields in which a call is explained to its approver. */
final class ProseOptions {
    private final Map<Prose, String> given = new EnumMap<>(Prose.class);

    Map<Prose, String> given() {
        return given;
    }

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why the call is needed.")
    void reason(String text) {
        given.put(Prose.REASON, text);
    }

    @Option(names = "--evidence", paramLabel = "TEXT", description = "What supports that reason.")
    void evidence(String text) {
        given.put(Prose.EVIDENCE, text);
    }

    @Option(names = "--target", paramLabel = "TEXT", description = "What the call acts on.")
    void target(String text) {
        given.put(Prose.TARGET, text);
    }

    @Option(names = "--preview", paramLabel = "TEXT", description = "What will change.")
    void preview(String text) {
        given.put(Prose.PREVIEW, text);
    }

    @Option(names = "--rollback", paramLabel = "TEXT", description = "How to undo it.")
    void rollback(String text) {
        given.put(Prose.ROLLBACK, text);
    }
}
