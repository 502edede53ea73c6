package dev.nodgate.cli.commands;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.nodgate.api.KeyView;
import dev.nodgate.api.Page;
import dev.nodgate.api.SharedTokenView;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "keys", description = "Give each agent or team a credential of its own.")
public final class KeyCommands {
    enum Position {
        ON,
        OFF
    }

    private record Issue(
            @Nullable String name,
            List<String> agents,
            @Nullable String owner) {}

    private record Rotation(int overlapMinutes) {}

    @Command(description = "List the keys, newest first.")
    void list(@Mixin DataOption data, @Mixin JsonOption output) {
        List<KeyView> keys = data.operator().all("/keys?limit=1000", new TypeReference<>() {});
        var table = new TextTable("ID", "NAME", "AGENTS", "OWNER", "STATE");
        keys.forEach(key -> table.add(
                key.id().toString(),
                key.name(),
                String.join(", ", key.agents()),
                key.owner(),
                key.revokedBy() == null ? "live" : "revoked"));
        output.print(new Page<>(keys, null), () -> keys.isEmpty() ? "There are no keys." : table.toString());
    }

    @Command(description = "Issue a key, and print its token this once.")
    void issue(
            @Parameters(
                            paramLabel = "AGENT",
                            arity = "1..*",
                            description = "The names that it may speak for. A star matches many.")
                    List<String> agents,
            @Option(names = "--name", paramLabel = "NAME", description = "Default: the first of those.") @Nullable
                    String name,
            @Option(names = "--owner", paramLabel = "OPERATOR", description = "Default: you.") @Nullable String owner,
            @Mixin DataOption data,
            @Mixin JsonOption output) {
        show(data.operator().post("/keys", new Issue(name, agents, owner), KeyView.class), output);
    }

    @Command(description = "Give a key a new token.")
    void rotate(
            @Parameters(paramLabel = "ID") UUID id,
            @Option(
                            names = "--overlap",
                            paramLabel = "MINUTES",
                            description = "How long the old token goes on working (0).")
                    int overlap,
            @Mixin DataOption data,
            @Mixin JsonOption output) {
        show(data.operator().post("/keys/" + id + "/rotation", new Rotation(overlap), KeyView.class), output);
    }

    @Command(description = "Revoke a key.")
    void revoke(@Parameters(paramLabel = "ID") UUID id, @Mixin DataOption data, @Mixin JsonOption output) {
        KeyView key = data.operator().delete("/keys/" + id, KeyView.class);
        output.print(key, () -> "Key " + key.name() + " is revoked.");
    }

    @Command(name = "shared-token", description = "Show, or set, whether the gate takes calls that bring no key.")
    void sharedToken(
            @Parameters(paramLabel = "on|off", arity = "0..1") @Nullable Position position,
            @Mixin DataOption data,
            @Mixin JsonOption output) {
        SharedTokenView state = position == null
                ? data.operator().get("/shared-token", SharedTokenView.class)
                : data.operator()
                        .put(
                                "/shared-token",
                                new SharedTokenView(position == Position.ON, null, null),
                                SharedTokenView.class);
        output.print(state, () -> "The shared token is " + (state.enabled() ? "on." : "off."));
    }

    private static void show(KeyView key, JsonOption output) {
        output.print(
                key,
                () -> "# Key %s (%s). Its token is not shown again.\nNODGATE_TOKEN=%s"
                        .formatted(key.name(), key.id(), key.token()));
    }
}
