package dev.nodgate.policy.condition;

import com.google.common.base.Splitter;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.effects.Effects;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Use;
import dev.nodgate.policy.shell.ShellReader;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a call would do. */
public final class CallEffects {
    public static final String SHELL = "shell";
    public static final String FILE_WRITE = "file.write";
    public static final String FILE_READ = "file.read";

    private static final Set<String> PATH_PARAMETERS = Set.of(
            "path",
            "paths",
            "file_path",
            "filePath",
            "dir_path",
            "file",
            "directory",
            "source",
            "destination",
            "include");

    private CallEffects() {}

    public static boolean isBuiltIn(String tool) {
        return tool.equals(SHELL) || tool.equals(FILE_WRITE) || tool.equals(FILE_READ);
    }

    /** False for most calls, which then cost nothing here. */
    public static boolean mayHaveAny(Call call) {
        return isBuiltIn(call.tool())
                || !Collections.disjoint(
                        PATH_PARAMETERS, call.params().members().keySet());
    }

    public static Effects of(Call call) {
        var effects = new Effects(Site.of(call.context()));
        Map<String, Json> params = call.params().members();
        switch (call.tool()) {
            case SHELL -> {
                if (params.get("command") instanceof Json.Str command) ShellReader.read(command.value(), effects);
                else effects.markUnclear("params.command is not a string");
            }
            case FILE_WRITE, FILE_READ -> {
                if (!(params.get("path") instanceof Json.Str path)
                        || path.value().isEmpty()) effects.markUnclear("it has no params.path");
                Use use = call.tool().equals(FILE_WRITE) ? Use.WRITE : Use.READ;
                touch(params.get("path"), use, effects);
                touch(params.get("paths"), use, effects);
            }
            default -> PATH_PARAMETERS.stream().sorted().forEach(name -> touch(params.get(name), Use.NAME, effects));
        }
        return effects;
    }

    private static void touch(@Nullable Json paths, Use use, Effects effects) {
        if (paths instanceof Json.Arr list) {
            list.items().forEach(item -> touch(item, use, effects));
        } else if (paths instanceof Json.Str path && !path.value().isEmpty()) {
            // Some tools trim a path, and C ends it at a NUL.
            String trimmed =
                    Splitter.on('\0').split(path.value()).iterator().next().strip();
            effects.touches(effects.site().resolve(effects.site().cwd(), trimmed), use);
        }
    }
}
