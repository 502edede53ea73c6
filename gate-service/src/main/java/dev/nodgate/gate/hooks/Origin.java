package dev.nodgate.gate.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.json.Json;
import dev.nodgate.gate.authority.Speaker;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.condition.CallEffects;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Target;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the hook script found on the agent's machine, from its {@code Nodgate-} headers. A direct caller may send them too. */
public record Origin(UnaryOperator<@Nullable String> headers, Speaker speaker) {
    private static final String USUAL_FILES = "/.config/nodgate";

    @Nullable
    String get(String name) {
        String value = headers.apply("Nodgate-" + name);
        // A header arrives as bytes.
        return value == null || value.isEmpty() ? null : new String(value.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
    }

    /** The script speaks a short protocol of its own; see {@link HookReply}. */
    public boolean isScript() {
        return get("Script") != null;
    }

    boolean isWaiting() {
        return get("Action") != null;
    }

    boolean hasLookedAt(String directory) {
        return get("Looked") != null || directory.equals(get("Directory"));
    }

    String agent(AgentHost host) {
        String named = get("Agent");
        String user = get("User");
        if (named == null)
            named = user == null
                    ? host.word()
                    : AgentHost.agentName(host.word(), user, requireNonNullElse(get("Machine"), "unknown"));
        return speaker.require(Body.checkName("Nodgate-Agent", named));
    }

    /** Outside any repository: the project if the agent is in it, and else the directory itself. */
    @Nullable
    String worktree() {
        String cwd = get("Cwd");
        String project = get("Project");
        if (get("Worktree") != null || cwd == null) return get("Worktree");
        return project != null && !project.equals("/") && Site.contains(project, cwd) ? project : cwd;
    }

    /** Adds the neighbouring worktrees that the call reaches into. The rest would only clutter what approvers read. */
    Call withNeighbours(Call call) {
        String worktree = worktree();
        List<String> others = Splitter.on("//")
                .splitToStream(requireNonNullElse(get("Neighbours"), ""))
                .map(path -> Site.join("/", path))
                .filter(path -> !path.equals("/") && !path.equals(worktree))
                .distinct()
                .toList();
        if (others.isEmpty() || !CallEffects.isBuiltIn(call.tool()) || call.context() == null) return call;
        Set<Target> targets = CallEffects.of(call).targets();
        List<Json> reached = others.stream()
                .filter(root -> targets.stream()
                        .anyMatch(target -> target.use().mayChange() && Site.contains(root, target.path())))
                .<Json>map(Json.Str::new)
                .toList();
        if (reached.isEmpty()) return call;
        var context = new LinkedHashMap<>(call.context().members());
        context.put("other_worktrees", new Json.Arr(reached));
        return new Call(
                call.agent(),
                call.tool(),
                call.params(),
                new Json.Obj(context),
                call.run(),
                call.session(),
                call.prose(),
                call.acceptsEdits());
    }

    Json.Obj context(@Nullable String directory) {
        var context = new LinkedHashMap<String, Json>();
        BiConsumer<String, @Nullable String> put = (field, value) -> {
            if (value != null) context.put(field, new Json.Str(value));
        };
        String cwd = get("Cwd");
        String project = get("Project");
        String files = get("Files");
        put.accept("worktree", worktree());
        put.accept("cwd", cwd == null ? directory : cwd);
        put.accept("branch", get("Branch"));
        put.accept("home", get("Home"));
        if (project != null && !project.equals(worktree())) put.accept("project", project);
        if (cwd != null && directory != null && !Site.join("/", directory).equals(cwd))
            put.accept("cwd_alias", directory);
        if (files != null && !files.endsWith(USUAL_FILES)) put.accept("hook_files", files);
        return new Json.Obj(context);
    }
}
