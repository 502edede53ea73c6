package dev.nodgate.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.nodgate.api.Page;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.JsonHttp;
import dev.nodgate.events.Freeze;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "freeze",
        description = "Stop an agent, or all of them, within a second. With no agent, list the freezes.")
public final class FreezeCommand implements Runnable {
    private record Reason(String reason) {}

    /** A flag as well as a name, because a shell would turn a bare star into the names of files. */
    static final class Who {
        @Parameters(paramLabel = "AGENT", arity = "0..1", description = "A star matches many.")
        private @Nullable String agent;

        @Option(
                names = "--all",
                description = "The one freeze named *, which covers every agent. Other freezes stay as they are.")
        private boolean all;

        Optional<String> path() {
            if (all && agent != null) throw Failure.wrongUse("give an agent or --all, not both");
            return Optional.ofNullable(all ? "*" : agent)
                    .map(name -> "/freezes/" + URLEncoder.encode(name, UTF_8).replace("+", "%20"));
        }
    }

    @Command(name = "unfreeze", description = "Lift a freeze. What it denied or voided stays so.")
    public static final class Lift implements Runnable {
        @Mixin
        private final Who who = new Who();

        @Mixin
        private final DataOption data = new DataOption();

        @Mixin
        private final JsonOption output = new JsonOption();

        @Override
        public void run() {
            String path = who.path().orElseThrow(() -> Failure.wrongUse("give an agent, or --all"));
            Freeze lifted;
            try {
                lifted = data.operator().delete(path, Freeze.class);
            } catch (JsonHttp.Refusal refusal) {
                String why = who.all && refusal.code().equals("not_found")
                        ? "--all lifts only the freeze named *, and there is none. Lift others by name."
                        : refusal.getMessage();
                throw new Failure(why + remaining());
            }
            output.print(lifted, () -> "The freeze of " + lifted.agent() + " is lifted." + remaining());
        }

        private String remaining() {
            try {
                List<Freeze> left = inForce(data);
                return left.isEmpty() ? "\nNo agent is frozen." : "\nThese freezes remain:\n" + table(left);
            } catch (Failure e) {
                // This must not hide what became of the freeze itself.
                return "\nThe freezes that remain could not be listed.";
            }
        }
    }

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why. The agent reads it.")
    private @Nullable String reason;

    @Mixin
    private final Who who = new Who();

    @Mixin
    private final DataOption data = new DataOption();

    @Mixin
    private final JsonOption output = new JsonOption();

    @Override
    public void run() {
        String path = who.path().orElse(null);
        if ((path == null) != (reason == null))
            throw Failure.wrongUse("to freeze, give an agent or --all, and --reason");
        if (path == null || reason == null) {
            List<Freeze> freezes = inForce(data);
            output.print(new Page<>(freezes, null), () -> freezes.isEmpty() ? "No agent is frozen." : table(freezes));
        } else {
            Freeze freeze = data.operator().put(path, new Reason(reason), Freeze.class);
            output.print(freeze, () -> (freeze.agent().equals("*") ? "Every agent" : freeze.agent()) + " is frozen.");
        }
    }

    private static List<Freeze> inForce(DataOption data) {
        return data.operator().all("/freezes?", new TypeReference<>() {});
    }

    private static String table(List<Freeze> freezes) {
        var table = new TextTable("AGENT", "BY", "SINCE", "REASON");
        freezes.forEach(freeze ->
                table.add(freeze.agent(), freeze.frozenBy(), freeze.frozenAt().toString(), freeze.reason()));
        return table.toString();
    }
}
