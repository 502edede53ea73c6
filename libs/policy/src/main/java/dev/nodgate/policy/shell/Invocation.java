package dev.nodgate.policy.shell;

import com.google.common.base.CharMatcher;
import dev.nodgate.policy.effects.Effects;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Trait;
import dev.nodgate.policy.effects.Use;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One run of one program, and the means to note what it does. */
final class Invocation {
    final ShellReader reader;
    final Scope scope;
    final Map<String, String> environment;
    final String input;
    /** As it was typed. */
    final String path;

    final String program;
    final List<String> words;
    private final List<String> line;
    private String output = Values.UNKNOWN;
    private boolean downloads;

    Invocation(ShellReader reader, List<String> line, Scope scope, Map<String, String> environment, String input) {
        this.reader = reader;
        this.scope = scope;
        this.environment = environment;
        this.input = input;
        this.line = line;
        path = line.get(0);
        // On macOS, GIT finds git. In zsh, so does =git.
        String name = CharMatcher.is('=')
                .trimLeadingFrom(Site.nameOf(path))
                .toLowerCase(Locale.ROOT)
                .replace(".exe", "");
        int version = name.indexOf('@', 1);
        program = version < 0 ? name : name.substring(0, version);
        reader.allowance().spend(16L * line.size());
        words = line.subList(1, line.size());
    }

    Effects effects() {
        return reader.effects();
    }

    Arguments arguments(String valued) {
        return Arguments.of(words, valued);
    }

    String resolve(String file) {
        return resolve(scope.cwd, file);
    }

    private String resolve(String base, String file) {
        reader.allowance().spend(4L * (base.length() + file.length()));
        String pattern = Values.asPattern(file);
        return effects().site().resolve(base, file.startsWith(Values.UNKNOWN) ? "/" + pattern : pattern);
    }

    void touch(Use use, String file) {
        if (file.isEmpty() || file.equals("-")) return;
        String resolved = reader.allowance().spend(resolve(file));
        effects().touches(resolved, use);
        if (downloads && use.writes()) reader.downloads().add(resolved);
        if (use.writes() && !program.equals("chmod")) reader.written().remove(resolved);
        String otherCwd = scope.cwdIfCdFailed;
        if (otherCwd == null || !use.writes()) return;
        String otherwise = resolve(otherCwd, file);
        if (!otherwise.equals(resolved) && !otherwise.equals(otherCwd))
            effects().touches(otherwise, Use.PERHAPS_WRITE);
    }

    void touch(Use use, List<String> files) {
        files.forEach(file -> touch(use, file));
    }

    void fills(String file, String text) {
        if (downloads) reader.downloads().add(resolve(file));
        else if (Values.isKnown(text) && !text.isEmpty()) reader.written().put(resolve(file), text);
    }

    /** The file's text, if this call has written it. */
    String contentOf(String file) {
        return reader.written().getOrDefault(resolve(file), Values.UNKNOWN);
    }

    /** The same call, as if it were made in another directory. */
    Invocation in(String directory) {
        Scope moved = scope.copy();
        moved.cwd = resolve(directory);
        if (moved.cwdIfCdFailed != null) moved.cwdIfCdFailed = resolve(moved.cwdIfCdFailed, directory);
        return new Invocation(reader, line, moved, environment, input);
    }

    /** Follows a program that this one starts. */
    String launch(List<String> line) {
        return launch(line, scope.copy(), environment);
    }

    String launch(List<String> line, Scope in, Map<String, String> variables) {
        if (line.isEmpty()) return Values.UNKNOWN;
        return reader.allowance().step(() -> Programs.run(new Invocation(reader, line, in, variables, input)));
    }

    /** Follows a script that this program hands to a new shell. */
    String launchShell(String script, List<String> positional, String scriptInput) {
        Scope child = scope.forChild();
        environment.forEach(child::set);
        if (!positional.isEmpty()) {
            child.set("0", positional.get(0));
            child.setPositional(positional.subList(1, positional.size()));
        }
        return reader.script(script, child, scriptInput);
    }

    String launchShell(String script) {
        return launchShell(script, List.of(), input);
    }

    void print(String text) {
        output = text;
    }

    String output() {
        return output;
    }

    void markAsDownload() {
        downloads = true;
        effects().add(Trait.DOWNLOAD);
    }

    boolean downloads() {
        return downloads;
    }
}
