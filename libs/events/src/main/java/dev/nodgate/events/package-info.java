/** What happened, as the services tell it to each other over Kafka. */
@NullMarked
package dev.nodgate.events;

import org.jspecify.annotations.NullMarked;
