package dev.nodgate.audit;

import com.google.common.collect.Comparators;
import dev.nodgate.audit.activity.Tallies;
import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.audit.log.Projection;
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
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Starts following every topic, and trimming what has been stored. */
@Singleton
class AuditStartup {
    void start(
            @Observes StartupEvent event,
            Inbox inbox,
            Background background,
            Trimmer trimmer,
            Tallies tallies,
            Retention retention,
            @ConfigProperty(name = "nodgate.audit.keep-records", defaultValue = "7d") Duration keep) {
        inbox.follow(EnumSet.allOf(Topic.class), Projection::entriesOf, LogWriter::append);
        background.repeat("tallies", Duration.ofSeconds(1), tallies::catchUp);
        retention.drop("tallies", "minute < now() - interval '2 days'");
        background.repeat("trim-topics", Duration.ZERO, () -> {
            Thread.sleep(Comparators.min(keep, Duration.ofHours(1)).toMillis());
            trimmer.trimOlderThan(keep);
        });
    }
}
