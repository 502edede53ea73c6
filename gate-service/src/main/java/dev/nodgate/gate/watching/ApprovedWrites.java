package dev.nodgate.gate.watching;

import static java.util.stream.Collectors.joining;

import dev.nodgate.kit.Digests;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.condition.CallEffects;
import dev.nodgate.policy.effects.PathPattern;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The paths of the writes that people have approved, as digests, so that a watcher does not undo them. */
public final class ApprovedWrites {
    public static final String FORGOTTEN = "at < now() - interval '1 hour'";

    private ApprovedWrites() {}

    public static List<String> keysOf(Call call) {
        if (!CallEffects.isBuiltIn(call.tool())) return List.of();
        return CallEffects.of(call).targets().stream()
                .filter(target -> target.use().writes())
                // For a pattern, the directory that holds all that it matches.
                .map(target -> PathPattern.names(target.path()).stream()
                        .takeWhile(name -> !PathPattern.hasWildcard(name))
                        .collect(joining("/")))
                .map(path -> Digests.of(call.agent(), path))
                .distinct()
                .toList();
    }

    public static void remember(Tx tx, List<String> keys) {
        if (keys.isEmpty()) return;
        tx.sql()
                .createUpdate(
                        "insert into approved_writes select unnest(:keys), now() on conflict (key) do update set at = excluded.at")
                .bindArray("keys", String.class, keys)
                .execute();
    }

    static boolean cover(Handle sql, String agent, String path) {
        var keys = new ArrayList<String>();
        for (int end = path.length(); end >= 0; end = path.lastIndexOf('/', end - 1))
            keys.add(Digests.of(agent, path.substring(0, end)));
        return sql.createQuery(
                        "select exists (select from approved_writes where key = any (:keys) and not " + FORGOTTEN + ")")
                .bindArray("keys", String.class, keys)
                .mapTo(boolean.class)
                .one();
    }
}
