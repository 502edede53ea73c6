package dev.nodgate.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nodgate.faults.Checker;
import dev.nodgate.faults.Cluster;
import dev.nodgate.faults.Fault;
import dev.nodgate.faults.Trial;
import dev.nodgate.system.support.Build;
import dev.nodgate.system.support.Deployment;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A short run of scripts/faults. */
class FaultsTest {
    @Test
    void noFaultBreaksAPromiseAndTheCheckerFindsEachPlantedBug() throws Exception {
        Build.finish();
        Duration brief = Duration.ofMillis(500);
        var faults = new ArrayList<Fault>();
        for (String member : List.of("gate", "kafka-1", "audit", "postgres", "approval-2"))
            faults.add(new Fault(Fault.Kind.KILL, member, brief));
        for (String member : List.of("gate-2", "approval", "kafka-1", "postgres"))
            faults.add(new Fault(Fault.Kind.PAUSE, member, brief));
        for (Fault.Kind kind :
                List.of(Fault.Kind.DROP_REPLIES, Fault.Kind.DUPLICATE_RECORDS, Fault.Kind.UNREADABLE_RECORDS))
            faults.add(new Fault(kind, "", brief));

        try (var cluster = new Cluster(
                Files.createTempDirectory(Deployment.SCRATCH, "faults"),
                Deployment.freePorts().base(),
                1)) {
            cluster.start();
            var trial = new Trial(cluster, 1);
            trial.inject(faults, (fault, recovery) -> {});
            assertThat(trial.check().violations()).isEmpty();

            trial.plantBugs();
            assertThat(trial.check().violations().stream()
                            .map(Checker.Violation::rule)
                            .distinct())
                    .containsExactlyInAnyOrder(Checker.Rule.values());
        }
    }
}
