package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.PolicySet;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.file.PolicyFile;
import dev.nodgate.policy.walls.Walls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Varied calls with their right verdicts, and the policy that gives them. */
record Workload(List<Sample> samples, Set<String> tools, Set<String> guardedTools, int rulesEach) {
    static final int BLOCKED_FROM = 5000;

    private static final int CALLS = 4096;
    private static final Context WORKTREE = new Context("/workspace", "work", "/home/agent");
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
            @Nullable String reason,
            @Nullable Context context) {
        Body(String agent, String run, String tool, Json params, @Nullable String reason) {
            this(agent, run, tool, params, reason, null);
        }
    }

    record Context(String worktree, String branch, String home) {}

    record Sample(Body body, boolean allowed) {}

    /** Two tools in five have an argument rule, which blocks one of their calls in twenty. */
    static Workload generated() {
        return generated("agent-", 50, 20, 1);
    }

    /** Every tool has five rules. */
    static Workload wide() {
        return generated("wide-", 1000, 1000, 5);
    }

    private static Workload generated(String agents, int toolCount, int guardedCount, int rulesEach) {
        var random = new Random(1);
        List<String> tools =
                IntStream.range(0, toolCount).mapToObj(n -> "tool_" + n).toList();
        Set<String> guarded = Set.copyOf(tools.subList(0, guardedCount));
        var samples = new ArrayList<Sample>();
        for (int i = 0; i < CALLS; i++) {
            String tool = tools.get(random.nextInt(toolCount));
            int amount = random.nextInt(BLOCKED_FROM * 20 / 19);
            var params = new LinkedHashMap<String, Json>();
            params.put("id", new Json.Str(Long.toHexString(random.nextLong())));
            params.put("amount", new Json.Num(String.valueOf(amount)));
            for (int extra = random.nextInt(4); extra > 0; extra--)
                params.put("field_" + extra, new Json.Str(words(random, 3)));
            String reason = random.nextBoolean() ? words(random, 10) : null;
            var body = new Body(
                    agents + random.nextInt(200), "run-" + random.nextInt(1000), tool, new Json.Obj(params), reason);
            samples.add(new Sample(body, !guarded.contains(tool) || amount < BLOCKED_FROM));
        }
        return new Workload(samples, Set.copyOf(tools), guarded, rulesEach);
    }

    /** JSON Lines of {@code run}, {@code tool} and {@code params}. Every tool is automatic; calls that the walls stop are left out. */
    static Workload recorded(Path file) throws IOException {
        var rules = new Rulebook(
                0, PolicySet.EMPTY.with(PolicyFile.parse("{name: all, default: auto}"), 1), Walls.initial(List.of()));
        List<Body> calls = Files.readString(file)
                .replace("\uFEFF", "")
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> Wire.read(line.getBytes(UTF_8), Body.class))
                .map(call -> new Body(
                        "given",
                        call.run(),
                        call.tool(),
                        call.params(),
                        null,
                        call.tool().matches("shell|file\\..*") ? WORKTREE : null))
                .toList();
        List<Sample> samples = calls.stream()
                .filter(call -> rules.classify(
                                        new dev.nodgate.policy.call.Body(StrictJson.STANDARD.parse(Wire.bytes(call)))
                                                .call(),
                                        Instant.now())
                                .tier()
                        == Tier.AUTO)
                .map(call -> new Sample(call, true))
                .toList();
        System.out.printf(Locale.ROOT, "%d of the file's %d calls are automatic.%n", samples.size(), calls.size());
        return new Workload(samples, calls.stream().map(Body::tool).collect(Collectors.toSet()), Set.of(), 0);
    }

    static Body reviewed(String agent, long number) {
        return new Body(agent, "run", "reviewed", Json.Obj.EMPTY.with("n", new Json.Num(String.valueOf(number))), null);
    }

    /** The first few calls, all to one of the tools that only Nodgate's policy has. */
    List<Sample> redirectedTo(String tool) {
        return samples.stream()
                .limit(CALLS)
                .map(Sample::body)
                .map(body -> new Sample(new Body(body.agent(), body.run(), tool, body.params(), body.reason()), true))
                .toList();
    }

    static String prose(int length) {
        return words(new Random(2), length).substring(0, length);
    }

    static List<Sample> large(int bytes) {
        var text = new Json.Str(prose(bytes));
        return List.of(new Sample(new Body("agent", "run", "upload", new Json.Obj(Map.of("text", text)), null), true));
    }

    /** It covers the agents whose names start as this workload's do, and those of the other measurements. */
    String nodgatePolicy(String name) {
        String agents = CharMatcher.inRange('0', '9')
                .trimTrailingFrom(samples.get(0).body().agent())
                .replace("-", "");
        var policy = new StringBuilder("""
        name: %s
        agents: ["%s*", quiet, "queued-*", "stopped-*"]
        tools:
          upload: auto
          reviewed: approve
          rationed: {tier: budgeted, budget: {calls: 100000000, per: agent, window: 1h}}
        """.formatted(name, agents));
        String rules = IntStream.range(0, rulesEach)
                .mapToObj(n ->
                        "{name: large-%d, when: params.amount >= %d, tier: block}".formatted(n, BLOCKED_FROM + n * 50))
                .collect(joining(", ", ", rules: [", "]"));
        for (String tool : tools)
            policy.append("  '%s': {tier: auto%s}\n".formatted(tool, guardedTools.contains(tool) ? rules : ""));
        return policy.toString();
    }

    private static String words(Random random, int most) {
        return random.ints(Math.max(most / 2, random.nextInt(most) + 1), 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(joining(" "));
    }
}
