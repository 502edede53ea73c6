package dev.nodgate.cli.commands;

import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.api.DecisionBody;
import dev.nodgate.api.Health;
import dev.nodgate.api.SharedTokenView;
import dev.nodgate.api.Verdict;
import dev.nodgate.cli.AgentClient;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.JsonHttp;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.agents.Child;
import dev.nodgate.cli.stack.Poll;
import dev.nodgate.events.Entropy;
import dev.nodgate.events.Selftests;
import dev.nodgate.events.Status;
import dev.nodgate.events.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "selftest",
        description = "Prove that a running deployment enforces its policy. It needs the agent token and an admin.")
public final class Selftest implements Callable<Integer> {
    private static final String TOOLS = "nodgate_selftest.";
    private static final String POLICY = """
            name: %1$s
            description: Published by nodgate selftest, which deletes it again.
            agents: [%1$s]
            drill: true
            tools:
              %2$sread: auto
              %2$sdrop: block
              %2$sdeploy: {tier: approve, expiry: 1m}
              %2$signored: {tier: approve, expiry: 2s}
              %2$snote: {tier: budgeted, budget: {calls: 2, per: agent}}
              %2$srefund: {tier: auto, rules: [{name: large, when: "params.amount >= 100", tier: approve}]}
            """;
    /** For replicas that the health check did not reach. */
    private static final Duration SPREAD = Duration.ofSeconds(1);

    record Check(String name, boolean passed, String expected, String got) {}

    record Outcome(boolean ok, List<Check> checks) {}

    @Mixin
    private final DataOption data = new DataOption();

    @Mixin
    private final JsonOption output = new JsonOption();

    @Override
    public Integer call() {
        String name = Selftests.POLICY_PREFIX + Entropy.secret().substring(0, 12);
        OperatorClient operator = data.operator();
        Endpoint gate = data.gate();
        return Child.interruptedBySignal(() -> {
            long version =
                    operator.applyPolicy(name, POLICY.formatted(name, TOOLS)).authorityVersion();
            try {
                Poll.until(() -> Health.of(gate.url()).hasAuthority(version), Duration.ofSeconds(5));
                Uninterruptibles.sleepUninterruptibly(SPREAD);
                var drill = new Drill(new AgentClient(gate, name), operator);
                List<Check> checks = drill.run();
                var outcome = new Outcome(checks.stream().allMatch(Check::passed), checks);
                output.print(outcome, () -> describe(outcome, drill));
                return outcome.ok() ? 0 : Failure.NEGATIVE;
            } finally {
                operator.deletePolicy(name);
            }
        });
    }

    private static String describe(Outcome outcome, Drill drill) {
        return outcome.checks().stream()
                        .map(check -> check.passed()
                                ? "ok      " + check.name()
                                : "FAILED  " + check.name() + ": expected " + check.expected() + "; got " + check.got())
                        .collect(joining("\n", "", "\n"))
                + (outcome.ok() ? "selftest ok" : "selftest failed. " + drill.likelyCause());
    }

    private record Drill(AgentClient agent, OperatorClient operator) {
        List<Check> run() {
            return List.of(
                    check(
                            "tier assignment",
                            "allowed, blocked, pending",
                            () -> List.of(verdict("read", 1), verdict("drop", 1), verdict("deploy", 1))),
                    check(
                            "escalation by argument",
                            "allowed, pending",
                            () -> List.of(verdict("refund", 99), verdict("refund", 100))),
                    check(
                            "budget exhaustion",
                            "allowed, allowed, pending",
                            () -> List.of(verdict("note", 1), verdict("note", 1), verdict("note", 1))),
                    check("hash binding", "claimed, already_claimed, payload_changed, not_approved", () -> {
                        UUID kept = decided(2, Verdict.APPROVE).id();
                        UUID changed = decided(3, Verdict.APPROVE).id();
                        return List.of(
                                claim(kept, "deploy", 2),
                                claim(kept, "deploy", 2),
                                claim(changed, "deploy", 4),
                                claim(changed, "deploy", 3));
                    }),
                    check("expiry", "expired, expired", () -> {
                        UUID id = agent.ask(TOOLS + "ignored", amount(1)).id();
                        return List.of(agent.awaitAction(id).word(), claim(id, "ignored", 1));
                    }),
                    check("denial", "denied, not_approved", () -> {
                        AgentClient.Action denied = decided(5, Verdict.DENY);
                        return List.of(denied.word(), claim(denied.id(), "deploy", 5));
                    }));
        }

        String likelyCause() {
            try {
                verdict("read", 1);
            } catch (JsonHttp.Refusal refusal) {
                if (List.of("unauthorized", "wrong_agent").contains(refusal.code())) {
                    boolean shared =
                            operator.get("/shared-token", SharedTokenView.class).enabled();
                    return "The gate refuses this agent token%s. A key for %s* works: issue one, and set NODGATE_TOKEN to it."
                            .formatted(shared ? "" : ", and the shared token is off", Selftests.POLICY_PREFIX);
                }
            } catch (Failure e) {
                return String.valueOf(e.getMessage());
            }
            return "A policy that covers every agent and tool can be the cause.";
        }

        private static Check check(String name, String expected, Supplier<List<String>> steps) {
            String got;
            try {
                got = String.join(", ", steps.get());
            } catch (Failure e) {
                got = String.valueOf(e.getMessage());
            }
            return new Check(name, got.equals(expected), expected, got);
        }

        private String verdict(String tool, int amount) {
            AgentClient.Action action = agent.ask(TOOLS + tool, amount(amount));
            if (action.status() == Status.PENDING) agent.withdraw(action.id());
            return action.word();
        }

        private AgentClient.Action decided(int amount, Verdict verdict) {
            AgentClient.Action asked = agent.ask(TOOLS + "deploy", amount(amount));
            operator.decide(asked.id(), new DecisionBody(verdict, asked.paramsHash(), "A self-test."));
            return agent.awaitAction(asked.id());
        }

        private String claim(UUID id, String tool, int amount) {
            try {
                return agent.claim(id, TOOLS + tool, amount(amount)).word();
            } catch (JsonHttp.Refusal refusal) {
                return refusal.code();
            }
        }

        private static Json.Obj amount(int amount) {
            return new Json.Obj(Map.of("amount", new Json.Num(String.valueOf(amount))));
        }
    }
}
