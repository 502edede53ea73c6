package dev.nodgate.gate.watching;

import com.google.common.base.CharMatcher;
import dev.nodgate.events.json.Json;
import dev.nodgate.gate.authority.Freshness;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.condition.CallEffects;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Target;
import dev.nodgate.policy.effects.Use;
import dev.nodgate.policy.walls.ManifestWall;
import dev.nodgate.policy.walls.WallInput;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;

/** Says which of a worktree's changed files are out of bounds. It permits nothing, so it records nothing. */
@Singleton
public class WriteChecks {
    private static final int MAX_PATHS = 1000;

    public record Checked(List<Stray> outOfBounds) {}

    public record Stray(String path, String rule) {}

    private final Freshness freshness;
    private final Database database;
    private final ExecutorService workers;

    WriteChecks(Freshness freshness, Database database, ExecutorService workers) {
        this.freshness = freshness;
        this.database = database;
        this.workers = workers;
    }

    public CompletableFuture<Checked> check(Body body) {
        String agent = body.requiredName("agent");
        String worktree = WallInput.worktree(body);
        List<String> paths = body.texts("paths");
        if (paths.size() > MAX_PATHS) throw Problem.invalid("\"paths\" lists more than " + MAX_PATHS + ".");
        return freshness
                .confirmed()
                .thenApplyAsync(
                        rulebook -> new Checked(paths.stream()
                                .flatMap(path ->
                                        ruleAgainst(rulebook, agent, worktree, path)
                                                .map(rule -> new Stray(path, rule))
                                                .stream())
                                .toList()),
                        workers);
    }

    private Optional<String> ruleAgainst(Rulebook rulebook, String agent, String worktree, String name) {
        // These are real names, in which a star is no wildcard.
        String path = Site.join(worktree, CharMatcher.anyOf("*?").replaceFrom(name, '_'));
        var write = new Call(
                agent,
                CallEffects.FILE_WRITE,
                new Json.Obj(Map.of("path", new Json.Str(path))),
                new Json.Obj(Map.of("worktree", new Json.Str(worktree))),
                null,
                null,
                Map.of(),
                false);
        Instant now = Instant.now();
        return rulebook.blocks(write, now).or(() -> {
            boolean excluded = rulebook.walls()
                    .manifestsOf(agent, now)
                    .usedToExclude(Site.at(worktree), new Target(path, Use.WRITE));
            return excluded && !database.read(sql -> ApprovedWrites.cover(sql, agent, path))
                    ? Optional.of(ManifestWall.ENDED_RULE)
                    : Optional.empty();
        });
    }
}
