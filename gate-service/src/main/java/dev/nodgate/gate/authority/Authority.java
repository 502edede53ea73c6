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
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.call.BadInput;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.file.PolicyError;
import dev.nodgate.policy.walls.Walls;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.enterprise.inject.Default;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;

/** The rulebook in force. It follows the authority topic, and is checked against the approval service. */
@Singleton
@Readiness
@Default
public class Authority implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(Authority.class);

    /** So that a freeze or a revocation holds within a second even while Kafka is down. */
    private static final Duration CHECK_EVERY = Duration.ofMillis(700);

    private final AuthoritySource source;
    private final Duration maxAge;
    private final Semaphore checkNow = new Semaphore(0);
    private final List<String> dataDirectories;
    private volatile Rulebook held = new Rulebook(-1, PolicySet.EMPTY, Walls.initial(List.of()));
    private volatile long currentUntil = System.nanoTime();

    Authority(GateSettings settings) {
        source = new AuthoritySource(settings);
        maxAge = settings.maxPolicyAge();
        dataDirectories = settings.protectedDirectories().orElse(List.of()).stream()
                .map(path -> Site.join("/", path))
                .toList();
    }

    public void start(Background background, Tail tail, MeterRegistry meters) {
        meters.gauge(
                "nodgate.gate.policy.age.seconds",
                this,
                own -> (System.nanoTime() - own.currentUntil + maxAge.toNanos()) / 1e9);
        background.repeat("authority-check", Duration.ZERO, () -> {
            confirm();
            if (checkNow.tryAcquire(CHECK_EVERY.toMillis(), TimeUnit.MILLISECONDS)) checkNow.drainPermits();
        });
        tail.follow(Topic.AUTHORITY, Duration.ZERO, checkNow::release, this::follow);
    }

    /** Throws {@link Problem} if a change could have been missed. */
    public Rulebook current() {
        if (!isCurrent()) throw Problem.unavailable("The gate cannot confirm that its policies are current.");
        return held;
    }

    /** For what lets nothing run, and so may go on while the approval service is down. */
    public Rulebook lastKnown() {
        return held;
    }

    /** Catches up first if it is behind. */
    Rulebook atLeast(long version) throws InterruptedException {
        try {
            // A second try, in case a record from the topic overtook the first.
            for (int attempt = 0; attempt < 2 && held.version() < version; attempt++) confirm();
        } catch (IOException e) {
            LOG.warnf("Cannot catch up with the authority: %s", e);
        }
        if (held.version() < version)
            throw Problem.unavailable("The gate cannot confirm that its manifests are current.");
        return current();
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
        Rulebook before = held;
        Optional<AuthoritySnapshot> changed = source.unlessAt(before.version());
        if (changed.isPresent() && !replace(before, Rulebook.of(changed.get(), dataDirectories))) {
            checkNow.release();
            return;
        }
        currentUntil = askedAt + maxAge.toNanos();
    }

    private void follow(Delivery delivery) {
        Rulebook before = held;
        try {
            if (Events.read(delivery.payload()) instanceof AuthorityEvent change
                    && change.authorityVersion() == before.version() + 1
                    && replace(before, before.after(change))) {
                return;
            }
        } catch (IOException | PolicyError | BadInput e) {
            LOG.errorf("Record %s of the authority topic is unreadable; loading a snapshot", delivery.id());
        }
        checkNow.release();
    }

    /** The topic and the check race, and the slower must not undo what the faster brought. */
    private synchronized boolean replace(Rulebook expected, Rulebook next) {
        if (held.version() != expected.version()) return false;
        held = next;
        return true;
    }
}
