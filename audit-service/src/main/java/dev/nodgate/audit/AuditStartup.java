package dev.nodgate.audit;

import com.google.common.collect.Comparators;
import dev.nodgate.audit.activity.ShadowTallies;
import dev.nodgate.audit.activity.Tallies;
import dev.nodgate.audit.erasure.Eraser;
import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.audit.log.Notes;
import dev.nodgate.audit.log.Projection;
import dev.nodgate.audit.signing.FullCheck;
import dev.nodgate.audit.signing.Signer;
import dev.nodgate.events.Topic;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.messaging.Inbox;
import dev.nodgate.kit.messaging.Trimmer;
import dev.nodgate.kit.store.Retention;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.EnumSet;

/** Starts following every topic, and the work that follows the log. */
@Singleton
class AuditStartup {
    private static final Duration SECOND = Duration.ofSeconds(1);

    void start(
            @Observes StartupEvent event,
            Inbox inbox,
            Background background,
            Trimmer trimmer,
            Indexing indexing,
            Signer signer,
            FullCheck fullCheck,
            Eraser eraser,
            Retention retention,
            AuditSettings settings) {
        inbox.follow(
                EnumSet.allOf(Topic.class), Inbox.UNHURRIED, Projection::entriesOf, LogWriter::append, Notes::hole);
        background.repeat("checkpoints", SECOND, signer::signIfGrown);
        background.repeat("verification", Duration.ZERO, fullCheck::checkAndWait);
        background.repeat("indexing", SECOND, indexing::catchUp);
        retention.drop("tallies", Tallies.FORGOTTEN);
        retention.drop("shadow_tallies", ShadowTallies.FORGOTTEN);
        settings.eraseAfter()
                .ifPresent(age -> background.repeat("erase-old", hourlyAtMost(age), () -> eraser.eraseOlderThan(age)));
        background.repeat("trim-topics", Duration.ZERO, () -> {
            Thread.sleep(hourlyAtMost(settings.keepRecords()).toMillis());
            trimmer.trimOlderThan(settings.keepRecords());
        });
    }

    private static Duration hourlyAtMost(Duration period) {
        return Comparators.max(SECOND, Comparators.min(period, Duration.ofHours(1)));
    }
}
