/** The embedded stack: PostgreSQL, Kafka and the five services, under one supervisor. */
@NullMarked
package dev.nodgate.cli.stack;

import org.jspecify.annotations.NullMarked;
