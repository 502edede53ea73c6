package dev.nodgate.system.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nodgate.api.Verdict;
import dev.nodgate.api.Vote;
import dev.nodgate.approval.requests.ApprovalModel;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Moment;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Json;
import dev.nodgate.gate.actions.Answer;
import dev.nodgate.gate.actions.GateModel;
import dev.nodgate.policy.Demand;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/**
 * Promises 3 and 5 on the two services' real state machines, with every event between them delivered late, in any order
 * and any number of times, and with none of the inboxes' protection from duplicates.
 */
class ApprovalSimulationTest {
    private static final int SEEDS = 20_000;
    private static final int STEPS = 60;
    private static final String AGENT = "agent";
    private static final String OWNER = "owner";
    private static final List<String> OPERATORS = List.of("finance-1", "finance-2", "finance-3", "outsider", OWNER);

    /** The payload numbered n needs n % 3 people from finance, or else anyone. */
    private static final int PAYLOADS = 4;

    @Test
    void aYesIsForOnePayloadOneAgentOneTimeAndNoDecisionIsAnonymousOrFlips() {
        var reached = new TreeSet<String>();
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                reached.add(new World(seed).run());
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed, e);
            }
        }
        assertThat(reached).contains("claimed", "claimed as edited", "denied", "expired", "withdrawn", "blocked");
    }

    private static Demand demandOf(int payload) {
        return new Demand(
                payload % 3 == 0 ? List.of() : List.of(new Quorum("finance", payload % 3)), List.of(OWNER), false);
    }

    private static final class World {
        private final Random random;
        private final List<Event> toGate = new ArrayList<>();
        private final List<Event> toApproval = new ArrayList<>();
        private final int asked;
        private final boolean acceptsEdits;
        private final GateModel gate;
        private final ApprovalModel approval;

        /** Kept apart from the machines: who said yes to what is before people now, and whether anyone said no. */
        private final Set<String> approvers = new HashSet<>();

        private int current;
        private boolean denied;
        private Instant now = Instant.parse("2030-01-01T09:00:00Z");
        private Answer seen;
        private int claims;

        World(int seed) {
            random = new Random(seed);
            asked = random.nextInt(PAYLOADS);
            current = asked;
            acceptsEdits = random.nextInt(4) > 0;
            Demand demand = demandOf(asked);
            var call = new ActionEvent.Judged(
                    new UUID(0, 0),
                    now,
                    new UUID(1, 1),
                    AGENT,
                    "pay",
                    Status.PENDING,
                    Tier.APPROVE,
                    "rule",
                    List.of(),
                    null,
                    now.plusSeconds(600),
                    demand.approvers(),
                    demand.barred(),
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    content(asked));
            gate = new GateModel(call, toApproval::add);
            approval = new ApprovalModel(call, moment(), toGate::add);
            seen = gate.answer();
        }

        String run() {
            for (int step = 0; step < STEPS; step++) {
                act();
                checkWhatTheAgentSees();
            }
            now = now.plusSeconds(3600);
            gate.sweep(moment());
            approval.sweep(moment());
            List.copyOf(toApproval).forEach(event -> approval.receive(event, moment()));
            toGate.forEach(event -> gate.receive(event, moment()));
            checkWhatTheAgentSees();
            assertThat(approval.status()).isEqualTo(seen.status() == Status.CLAIMED ? Status.APPROVED : seen.status());
            return seen.status().word() + (claims > 0 && current != asked ? " as edited" : "");
        }

        private void act() {
            int roll = random.nextInt(100);
            if (roll < 25) approve();
            else if (roll < 33) edit();
            else if (roll < 35) denied |= approval.vote(vote(Verdict.DENY), null, moment());
            else if (roll < 55) gate.receive(any(toGate), moment());
            else if (roll < 65 && !toApproval.isEmpty()) approval.receive(any(toApproval), moment());
            else if (roll < 85) claim();
            else if (roll < 86) gate.withdraw(moment());
            else if (roll < 87) approval.freeze(moment());
            else if (roll < 90) gate.sweep(moment());
            else if (roll < 93) approval.sweep(moment());
            else now = now.plusSeconds(random.nextInt(300));
        }

        private void approve() {
            Vote vote = vote(Verdict.APPROVE);
            int shown = mostly(current);
            if (approval.vote(vote, hash(shown), moment()) && shown == current) approvers.add(vote.operator());
        }

        /** Also for an agent that cannot run edits, which the gate must then refuse by itself. */
        private void edit() {
            Vote vote = vote(Verdict.APPROVE);
            int next = random.nextInt(PAYLOADS);
            if (!approval.edit(vote, hash(mostly(current)), content(next), demandOf(next), moment())) return;
            current = next;
            approvers.clear();
            approvers.add(vote.operator());
        }

        private void claim() {
            String claimant = random.nextInt(5) == 0 ? "another" : AGENT;
            int payload = mostly(current);
            boolean frozen = random.nextInt(20) == 0;
            if (!gate.claim(claimant, hash(payload), frozen, moment())) return;
            assertThat(List.of(++claims, claimant, payload, frozen, denied))
                    .containsExactly(1, AGENT, current, false, false);
            assertThat(acceptsEdits || current == asked).isTrue();
            assertThat(approvers).isNotEmpty().doesNotContain(OWNER);
            assertThat(approvers.stream().filter(name -> name.startsWith("finance")))
                    .hasSizeGreaterThanOrEqualTo(current % 3);
        }

        private void checkWhatTheAgentSees() {
            Answer next = gate.answer();
            if (next.equals(seen)) return;
            assertThat(seen.status()).isIn(Status.PENDING, Status.APPROVED);
            if (seen.status() == Status.APPROVED) {
                assertThat(next.status()).isIn(Status.CLAIMED, Status.EXPIRED, Status.BLOCKED);
                assertThat(List.of(next.paramsHash(), next.decidedBy()))
                        .containsExactly(seen.paramsHash(), seen.decidedBy());
            }
            if (Set.of(Status.APPROVED, Status.DENIED).contains(next.status())) {
                assertThat(Arrays.asList(next.decidedBy(), next.decidedAt(), next.decisionReason()))
                        .doesNotContainNull();
            }
            seen = next;
        }

        private Vote vote(Verdict verdict) {
            String operator = any(OPERATORS);
            return new Vote(
                    verdict, operator, operator.equals("outsider") ? List.of() : List.of("finance"), now, "Why.");
        }

        private CallContent content(int payload) {
            return new CallContent(
                    Json.Obj.EMPTY.with("n", new Json.Num("" + payload)),
                    hash(payload),
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    acceptsEdits,
                    null,
                    null);
        }

        private static String hash(int payload) {
            return "hash-" + payload;
        }

        private int mostly(int payload) {
            return random.nextInt(5) == 0 ? random.nextInt(PAYLOADS) : payload;
        }

        private <T> T any(List<T> items) {
            return items.get(random.nextInt(items.size()));
        }

        private Moment moment() {
            return new Moment(now, () -> new UUID(random.nextLong(), 0));
        }
    }
}
