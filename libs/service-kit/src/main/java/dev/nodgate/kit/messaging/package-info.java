/** From the outbox to Kafka, and from Kafka to the inbox. */
@NullMarked
package dev.nodgate.kit.messaging;

import org.jspecify.annotations.NullMarked;
