package dev.nodgate.faults;

import dev.nodgate.api.DecisionBody;
import dev.nodgate.api.Verdict;
import dev.nodgate.cli.Failure;
import dev.nodgate.events.Status;
import dev.nodgate.events.json.Wire;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Agents and operators, who note everything that they are told. A call with a key is tried again, on the other replica. */
final class Clients {
    private static final int ATTEMPTS = 4;

    record Params(int usd) {}

    record Call(String agent, String run, String tool, Params params) {}

    record Answer(
            UUID id,
            Status status,
            boolean proceed,
            String paramsHash,
            @Nullable Boolean replayed) {}

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Cluster cluster;
    private final History history;
    private final String authorization;
    private volatile boolean droppingReplies;

    Clients(Cluster cluster, History history) {
        this.cluster = cluster;
        this.history = history;
        authorization = "Bearer " + cluster.data().gate().token();
    }

    /** While on, half of the answers are lost after the server has sent them. */
    void dropReplies(boolean on) {
        droppingReplies = on;
    }

    Optional<Answer> askOnce(int replica, Call call) {
        return send(replica, History.Step.ASK, "POST", "", call, null);
    }

    Optional<Answer> ask(int replica, Call call) {
        return persist(replica, History.Step.ASK, "", call);
    }

    Optional<Answer> read(int replica, UUID id, int waitSeconds) {
        return send(replica, History.Step.READ, "GET", "/" + id + "?wait=" + waitSeconds, null, null);
    }

    Optional<Answer> withdraw(int replica, UUID id) {
        return send(replica, History.Step.READ, "DELETE", "/" + id, null, null);
    }

    Optional<Answer> claim(int replica, UUID id, Call call) {
        return persist(replica, History.Step.CLAIM, "/" + id + "/claim", call);
    }

    void claimTampered(int replica, UUID id, Call call) {
        persist(
                replica,
                History.Step.TAMPERED_CLAIM,
                "/" + id + "/claim",
                new Call(
                        call.agent(),
                        call.run(),
                        call.tool(),
                        new Params(call.params().usd() + 1)));
    }

    boolean decide(int replica, Answer asked, Verdict verdict) {
        var decision = new History.Decision(asked.id(), verdict == Verdict.APPROVE ? Status.APPROVED : Status.DENIED);
        history.sent.add(decision);
        try {
            cluster.operator(replica % 2).decide(asked.id(), new DecisionBody(verdict, asked.paramsHash(), null));
        } catch (Failure refusedOrUnanswered) {
            return false;
        }
        if (isDropped()) return false;
        history.acknowledged.add(decision);
        return true;
    }

    private Optional<Answer> persist(int replica, History.Step step, String path, Call call) {
        return send(replica, step, "POST", path, call, UUID.randomUUID().toString());
    }

    private Optional<Answer> send(
            int replica, History.Step step, String method, String path, @Nullable Call call, @Nullable String key) {
        for (int attempt = 0; attempt < (key == null ? 1 : ATTEMPTS); attempt++) {
            var request = HttpRequest.newBuilder(
                            cluster.gates().get((replica + attempt) % 2).resolve("/v1/actions" + path))
                    .timeout(Duration.ofSeconds(6))
                    .header("Authorization", authorization)
                    .method(
                            method,
                            call == null
                                    ? HttpRequest.BodyPublishers.noBody()
                                    : HttpRequest.BodyPublishers.ofByteArray(Wire.bytes(call)));
            if (key != null) request.header("Idempotency-Key", key);
            long sentAt = System.nanoTime();
            HttpResponse<byte[]> response = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                    .exceptionally(unanswered -> null)
                    .join();
            if (response == null || response.statusCode() >= 500 || isDropped()) continue;
            if (response.statusCode() != 200) return Optional.empty();
            Answer answer = Wire.read(response.body(), Answer.class);
            history.told.add(new History.Told(
                    step,
                    key,
                    answer.id(),
                    answer.status(),
                    answer.proceed(),
                    answer.replayed() != null,
                    sentAt,
                    System.nanoTime()));
            return Optional.of(answer);
        }
        return Optional.empty();
    }

    private boolean isDropped() {
        return droppingReplies && ThreadLocalRandom.current().nextBoolean();
    }
}
