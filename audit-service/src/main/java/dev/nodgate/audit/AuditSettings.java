package dev.nodgate.audit;

import dev.nodgate.evidence.report.Report;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;

/** The audit service's settings. */
@ConfigMapping(prefix = "nodgate.audit")
public interface AuditSettings {
    /** Holds the signing key and the last checkpoint. Replicas share it. */
    String directory();

    /** The log's name in checkpoints, fixed when its first key is made. No spaces or {@code +}. Unless set, {@code nodgate/} and a random id. */
    Optional<String> origin();

    /** Lets the notify service read the latest checkpoint, and do nothing else. */
    Optional<String> checkpointToken();

    /** How long Kafka keeps a record that the log has stored. */
    @WithDefault("7d")
    Duration keepRecords();

    /** The age at which content is erased. Unless set, never. */
    Optional<Duration> eraseAfter();

    /** The time between full verifications. */
    @WithDefault("24h")
    Duration verifyEvery();

    /** The fewest decisions on which an approver is flagged as a rubber stamp. */
    @WithDefault("" + Report.Thresholds.DECISIONS)
    int rubberStampDecisions();

    /** The share of approvals for that flag. */
    @WithDefault("" + Report.Thresholds.APPROVAL_RATE)
    double rubberStampRate();

    /** The median time to decide for that flag. */
    @WithDefault(Report.Thresholds.MEDIAN_SECONDS + "s")
    Duration rubberStampMedian();
}
