package dev.nodgate.api;

import dev.nodgate.events.Service;

/**
 * How one service is doing.
 *
 * @param recordsRead from Kafka, since it started
 * @param recordsBehind in Kafka and not yet read
 * @param outboxBytes written and not yet in Kafka
 */
public record ServiceHealth(Service service, boolean up, long recordsRead, long recordsBehind, long outboxBytes) {}
