package dev.nodgate.gate.authority;

import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.events.Events;
import dev.nodgate.events.Topic;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.messaging.Delivery;
import dev.nodgate.kit.messaging.Tail;
import dev.nodgate.policy.PolicySet;
import dev.nodgate.policy.file.PolicyError;
import dev.nodgate.policy.file.PolicyFile;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;

/** The policies in force. They follow the authority topic, and are checked against the approval service. */
@Singleton
@Readiness
@jakarta.enterprise.inject.Default
public class Authority implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(Authority.class);
    private static final Duration CHECK_EVERY = Duration.ofSeconds(2);

    private record Held(long version, PolicySet policies) {}

    private final AuthoritySource source;
    private final Duration maxAge;
    private final Semaphore checkNow = new Semaphore(0);
    private volatile Held held = new Held(-1, PolicySet.EMPTY);
    private volatile long currentUntil = System.nanoTime();

    Authority(GateSettings settings) {
        source = new AuthoritySource(settings);
        maxAge = settings.maxPolicyAge();
    }

    void start(@Observes StartupEvent event, Background background, Tail tail) {
        background.repeat("authority-check", Duration.ZERO, () -> {
            confirm();
            if (checkNow.tryAcquire(CHECK_EVERY.toMillis(), TimeUnit.MILLISECONDS)) checkNow.drainPermits();
        });
        tail.follow(Topic.AUTHORITY, checkNow::release, this::follow);
    }

    /** Throws {@link Problem} if a change could have been missed. */
    public PolicySet policies() {
        if (!isCurrent()) throw Problem.unavailable("The gate cannot confirm that its policies are current.");
        return held.policies();
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("authority")
                .status(isCurrent())
                .withData("version", held.version())
                .build();
    }

    private boolean isCurrent() {
        return currentUntil - System.nanoTime() > 0;
    }

    private void confirm() throws IOException, InterruptedException {
        long askedAt = System.nanoTime();
        Held before = held;
        Optional<AuthoritySnapshot> changed = source.unlessAt(before.version());
        if (changed.isPresent()) {
            PolicySet policies = PolicySet.EMPTY;
            for (AuthoritySnapshot.PolicyText policy : changed.get().policies()) {
                policies = policies.with(PolicyFile.parse(policy.source()), policy.version());
            }
            if (!replace(before, new Held(changed.get().version(), policies))) {
                checkNow.release();
                return;
            }
        }
        currentUntil = askedAt + maxAge.toNanos();
    }

    private void follow(Delivery delivery) {
        Held before = held;
        try {
            if (Events.read(delivery.payload()) instanceof AuthorityEvent change
                    && change.authorityVersion() == before.version() + 1
                    && replace(before, new Held(change.authorityVersion(), apply(before.policies(), change)))) {
                return;
            }
        } catch (IOException | PolicyError e) {
            LOG.errorf("Record %s of the authority topic is unreadable; loading a snapshot", delivery.id());
        }
        checkNow.release();
    }

    private static PolicySet apply(PolicySet policies, AuthorityEvent change) {
        if (change instanceof AuthorityEvent.PolicyApplied applied) {
            return policies.with(PolicyFile.parse(applied.content().source()), applied.version());
        }
        return policies.without(((AuthorityEvent.PolicyDeleted) change).policy());
    }

    /** The topic and the check race, and the slower must not undo what the faster brought. */
    private synchronized boolean replace(Held expected, Held next) {
        if (held.version() != expected.version()) return false;
        held = next;
        return true;
    }
}
