package dev.nodgate.notify.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import dev.nodgate.api.DeliveryView;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.notify.Secrets;
import dev.nodgate.notify.subjects.Subject;
import dev.nodgate.notify.subjects.SubjectTable;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One turn of one lane: it sends what is due, records how that went, and says when the lane may go again. */
record Round(
        Lane lane,
        Courier courier,
        Store store,
        Database database,
        Secrets secrets,
        ExecutorService threads,
        MeterRegistry meters) {
    /** Longer than any send, so that a replica that dies holds a lane only this long. */
    private static final Duration LEASE = Courier.TIMEOUT.plusSeconds(10);

    private static final Duration GIVE_UP_AFTER = Duration.ofDays(3);
    private static final Duration LONGEST_NOTICE_PAUSE = Duration.ofMinutes(10);
    private static final Duration LONGEST_LANE_PAUSE = Duration.ofSeconds(20);

    /** With more than this waiting in a lane, they go as a digest. */
    private static final int BURST = 5;

    private static final int WEBHOOKS_AT_ONCE = 16;

    private record Item(Notice notice, @Nullable Subject subject) {
        boolean isMoot() {
            return notice.kind().asks() && (subject == null || subject.isOver(Instant.now()));
        }
    }

    private record Outcome(List<Item> items, Attempt attempt) {}

    void run() {
        Optional<Integer> failures = store.changeAndWait(tx -> NoticeTable.take(tx, lane, LEASE));
        if (failures.isEmpty()) return;
        int most = courier instanceof Courier.OfDigests digests ? digests.digestSize() : WEBHOOKS_AT_ONCE;
        Map<Boolean, List<Item>> byMootness = database.read(sql -> NoticeTable.due(sql, lane, most).stream()
                .map(notice -> new Item(
                        notice,
                        notice.subjectId() == null
                                ? null
                                : SubjectTable.find(sql, notice.subjectId()).orElse(null)))
                .collect(Collectors.partitioningBy(Item::isMoot)));
        List<Outcome> outcomes = send(byMootness.getOrDefault(false, List.of()));
        failuresOf(lane.medium(), meters).increment((double) outcomes.stream()
                .filter(outcome -> !(outcome.attempt() instanceof Attempt.Sent))
                .count());
        store.changeAndWait(tx -> {
            byMootness
                    .getOrDefault(true, List.of())
                    .forEach(item -> NoticeTable.finish(tx, item.notice(), DeliveryView.State.SKIPPED, null, null));
            outcomes.forEach(outcome -> outcome.items().forEach(item -> record(tx, item.notice(), outcome)));
            release(tx, outcomes, failures.get());
            return outcomes;
        });
    }

    static Counter failuresOf(Medium medium, MeterRegistry meters) {
        return meters.counter("nodgate.notify.failed.deliveries", "medium", medium.word());
    }

    private List<Outcome> send(List<Item> due) {
        List<Item> asking =
                due.stream().filter(item -> item.notice().kind().asks()).toList();
        if (asking.size() > BURST
                && due.get(0).notice().kind().asks()
                && courier instanceof Courier.OfDigests digests) {
            List<Subject> subjects =
                    asking.stream().map(item -> requireNonNull(item.subject())).toList();
            return List.of(new Outcome(asking, attempt(() -> digests.sendDigest(lane, subjects))));
        }
        List<CompletableFuture<Outcome>> sending = due.stream()
                .limit(lane.medium() == Medium.WEBHOOK ? WEBHOOKS_AT_ONCE : 1)
                .map(item -> CompletableFuture.supplyAsync(
                        () -> new Outcome(List.of(item), attempt(() -> courier.send(item.notice(), item.subject()))),
                        threads))
                .toList();
        return sending.stream().map(CompletableFuture::join).toList();
    }

    private static Attempt attempt(Callable<Attempt> send) {
        try {
            return send.call();
        } catch (Exception e) {
            Throwable cause = Throwables.getRootCause(e);
            return new Attempt.Deferred("It could not be reached: "
                    + requireNonNullElse(cause.getMessage(), e.getClass().getSimpleName()));
        }
    }

    private void record(Tx tx, Notice notice, Outcome outcome) {
        if (outcome.attempt() instanceof Attempt.Sent sent) {
            boolean alone = outcome.items().size() == 1;
            NoticeTable.finish(
                    tx, notice, alone ? DeliveryView.State.SENT : DeliveryView.State.DIGESTED, null, sent.posted());
            if (notice.kind() == Notice.Kind.ANNOUNCEMENT) followUp(tx, notice, sent.posted());
        } else if (outcome.attempt() instanceof Attempt.Deferred deferred) {
            retryUnlessHopeless(tx, notice, deferred);
        } else {
            fail(tx, notice, ((Attempt.Rejected) outcome.attempt()).error());
        }
    }

    private void retryUnlessHopeless(Tx tx, Notice notice, Attempt.Deferred deferred) {
        if (notice.kind() == Notice.Kind.TEST
                || notice.createdAt().plus(GIVE_UP_AFTER).isBefore(tx.now())) {
            fail(tx, notice, deferred.error());
            return;
        }
        Duration longest = notice.kind().asks() ? LONGEST_LANE_PAUSE : LONGEST_NOTICE_PAUSE;
        Duration pause = deferred.pause().isZero() ? backoff(notice.attempts(), longest) : deferred.pause();
        NoticeTable.retry(tx, notice, pause, secrets.scrub(deferred.error()));
    }

    private void fail(Tx tx, Notice notice, String error) {
        NoticeTable.finish(tx, notice, DeliveryView.State.FAILED, secrets.scrub(error), null);
    }

    /** The subject is read again, since it may have ended while its announcement was on its way. */
    private void followUp(Tx tx, Notice announcement, @Nullable Posted posted) {
        SubjectTable.find(tx.sql(), requireNonNull(announcement.subjectId())).ifPresent(subject -> {
            if (subject.ending() != null) {
                if (posted != null) NoticeTable.add(tx, Notice.update(subject, posted), tx.now());
            } else if (subject.remindAt().isAfter(tx.now())) {
                NoticeTable.add(tx, Notice.about(subject, lane, Notice.Kind.REMINDER, posted), subject.remindAt());
            }
        });
    }

    private void release(Tx tx, List<Outcome> outcomes, int earlierFailures) {
        List<Duration> asked = outcomes.stream()
                .flatMap(outcome -> outcome.attempt() instanceof Attempt.Deferred deferred
                        ? Stream.of(deferred.pause())
                        : Stream.of())
                .toList();
        boolean allFailed = !outcomes.isEmpty() && asked.size() == outcomes.size();
        Duration own = allFailed ? backoff(earlierFailures, LONGEST_LANE_PAUSE) : Duration.ZERO;
        Duration pause = Collections.max(List.of(
                outcomes.isEmpty() ? Duration.ZERO : lane.medium().pace(),
                own,
                asked.stream().max(Comparator.naturalOrder()).orElse(Duration.ZERO)));
        NoticeTable.release(tx, lane, pause, allFailed ? earlierFailures + 1 : 0);
    }

    private static Duration backoff(int failures, Duration longest) {
        return Comparators.min(Duration.ofSeconds(1L << Math.min(failures, 20)), longest);
    }
}
