package dev.nodgate.kit;

import dev.nodgate.events.Topic;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.Optional;

/** The settings that every service has. */
@ConfigMapping(prefix = "nodgate")
public interface SharedSettings {
    /** Starts the name of each topic. The same on every service. */
    @WithDefault(Topic.DEFAULT_PREFIX)
    String topicPrefix();

    /** Checks the dashboard's calls to the approval, audit or notify service. Each has its own. */
    Optional<String> callerKey();

    /** Any text. Change it when you restore the database from files or a snapshot, which the services cannot see for themselves. */
    Optional<String> restoreMark();

    /** Whether a PostgreSQL failover loses no commit. Unless so, one is treated as a restore. */
    @WithDefault("false")
    boolean losslessFailover();
}
