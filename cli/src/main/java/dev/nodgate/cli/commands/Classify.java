package dev.nodgate.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.Trial;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.PolicySource;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.Policy;
import dev.nodgate.policy.PolicySet;
import dev.nodgate.policy.call.BadInput;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.ParamsHash;
import dev.nodgate.policy.call.StrictJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "classify",
        description = "Show what a policy says about one call. Works offline, with no budget spent yet.")
public final class Classify implements Callable<Integer> {

    @Parameters(index = "0", paramLabel = "POLICY", description = "The policy file.")
    private Path file;

    @Parameters(index = "1", paramLabel = "TOOL", description = "The tool's name.")
    private String tool;

    @Parameters(
            index = "2",
            paramLabel = "PARAMS_JSON",
            description = "The parameters, or - to read them from standard input.")
    private String params;

    @Option(names = "--agent", paramLabel = "NAME", description = "Default: a name that the policy covers.")
    private @Nullable String agent;

    @Option(names = "--context", paramLabel = "JSON", description = "The call's context.")
    private @Nullable String context;

    @Option(names = "--scope", paramLabel = "TOKEN", description = "A scope token that the agent holds. Repeatable.")
    private List<String> scopes = new ArrayList<>();

    @Mixin
    private final ProseOptions prose = new ProseOptions();

    @SuppressWarnings("UnusedVariable") // Scripts may pass it to every command; this one prints JSON anyway.
    @Option(names = "--json", hidden = true)
    private boolean json;

    @Override
    public Integer call() throws IOException {
        Policy policy = PolicySource.read(file).policy();
        var call = new Call(
                requireNonNullElse(agent, Policy.sampleAgent(policy.agents())),
                tool,
                object("PARAMS_JSON", params.equals("-") ? System.in.readAllBytes() : params.getBytes(UTF_8)),
                context == null ? null : object("--context", context.getBytes(UTF_8)),
                null,
                null,
                prose.given(),
                false);
        Classification verdict = PolicySet.classifyAlone(policy, call, scopes);
        System.out.println(Wire.pretty(new Trial(
                verdict.tier(),
                verdict.ruling().rule(),
                ParamsHash.plain(call),
                verdict.advice(),
                verdict.unevaluated().isEmpty() ? null : verdict.unevaluated())));
        return 0;
    }

    static Json.Obj object(String label, byte[] json) {
        try {
            // One level is the body that would hold it.
            if (new StrictJson(StrictJson.DEFAULT_MAX_NESTING - 1).parse(json) instanceof Json.Obj object)
                return object;
            throw Failure.wrongUse(label + " must be a JSON object");
        } catch (BadInput e) {
            throw Failure.wrongUse(label + ": " + e.getMessage());
        }
    }
}
