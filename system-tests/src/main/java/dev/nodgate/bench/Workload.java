package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Varied calls with their right verdicts, and the same policy written for Nodgate and for OPA. */
record Workload(List<Sample> samples, Set<String> tools, Set<String> guardedTools) {
    static final int BLOCKED_FROM = 5000;

    private static final int TOOLS = 50;
    private static final int CALLS = 4096;
    private static final List<String> WORDS = List.of(
            "order",
            "customer",
            "asked",
            "about",
            "delivery",
            "invoice",
            "late",
            "the",
            "status",
            "of",
            "their",
            "account",
            "changed",
            "address",
            "needs",
            "a",
            "copy",
            "before",
            "Friday",
            "café");

    record Body(
            String agent,
            String run,
            String tool,
            Json params,
            @Nullable String reason) {}

    record Sample(Body body, boolean allowed) {}

    /** Two tools in five have an argument rule, which blocks one of their calls in twenty. */
    static Workload generated() {
        var random = new Random(1);
        List<String> tools =
                IntStream.range(0, TOOLS).mapToObj(n -> "tool_" + n).toList();
        Set<String> guarded = Set.copyOf(tools.subList(0, TOOLS * 2 / 5));
        var samples = new ArrayList<Sample>();
        for (int i = 0; i < CALLS; i++) {
            String tool = tools.get(random.nextInt(TOOLS));
            int amount = random.nextInt(BLOCKED_FROM * 20 / 19);
            var params = new LinkedHashMap<String, Json>();
            params.put("id", new Json.Str(Long.toHexString(random.nextLong())));
            params.put("amount", new Json.Num(String.valueOf(amount)));
            for (int extra = random.nextInt(4); extra > 0; extra--)
                params.put("field_" + extra, new Json.Str(words(random, 3)));
            String reason = random.nextBoolean() ? words(random, 10) : null;
            var body = new Body(
                    "agent-" + random.nextInt(200), "run-" + random.nextInt(1000), tool, new Json.Obj(params), reason);
            samples.add(new Sample(body, !guarded.contains(tool) || amount < BLOCKED_FROM));
        }
        return new Workload(samples, Set.copyOf(tools), guarded);
    }

    /** JSON Lines of {@code run}, {@code tool} and {@code params}. Every tool is automatic. */
    static Workload recorded(Path file) throws IOException {
        List<Sample> samples = Files.readAllLines(file).stream()
                .filter(line -> !line.isBlank())
                .map(line -> Wire.read(line.getBytes(UTF_8), Body.class))
                .map(call -> new Sample(new Body("agent", call.run(), call.tool(), call.params(), null), true))
                .toList();
        return new Workload(
                samples, samples.stream().map(sample -> sample.body().tool()).collect(Collectors.toSet()), Set.of());
    }

    /** The first few calls, all to one of the tools that only Nodgate's policy has. */
    List<Sample> redirectedTo(String tool) {
        return samples.stream()
                .limit(CALLS)
                .map(Sample::body)
                .map(body -> new Sample(new Body(body.agent(), body.run(), tool, body.params(), body.reason()), true))
                .toList();
    }

    static List<Sample> large(int bytes) {
        var text = new Json.Str(words(new Random(2), bytes).substring(0, bytes));
        return List.of(new Sample(new Body("agent", "run", "upload", new Json.Obj(Map.of("text", text)), null), true));
    }

    String nodgatePolicy() {
        var policy = new StringBuilder("""
                name: bench
                tools:
                  upload: auto
                  reviewed: approve
                  rationed: {tier: budgeted, budget: {calls: 100000000, per: agent, window: 1h}}
                """);
        for (String tool : tools) {
            String rules = guardedTools.contains(tool)
                    ? ", rules: [{name: large, when: params.amount >= " + BLOCKED_FROM + ", tier: block}]"
                    : "";
            policy.append("  '%s': {tier: auto%s}\n".formatted(tool, rules));
        }
        return policy.toString();
    }

    /** Tiers are looked up in data, and each rule starts with an equality on the tool, so that OPA indexes it. */
    String rego() {
        var policy = new StringBuilder("""
                package gate
                default tier := "approve"
                tier := "block" if { blocked } else := data.tiers[input.tool]
                default blocked := false
                """);
        for (String tool : guardedTools) {
            policy.append(
                    "blocked if { input.tool == \"%s\"; input.params.amount >= %d }\n".formatted(tool, BLOCKED_FROM));
        }
        return policy.toString();
    }

    byte[] opaData() {
        return Wire.bytes(Map.of("tiers", Maps.toMap(tools, tool -> "auto")));
    }

    private static String words(Random random, int most) {
        return random.ints(Math.max(most / 2, random.nextInt(most) + 1), 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(joining(" "));
    }
}
