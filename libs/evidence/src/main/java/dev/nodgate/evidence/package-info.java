/** What the audit service and its auditors share. Pure: no Quarkus, Kafka or JDBC. */
@NullMarked
package dev.nodgate.evidence;

import org.jspecify.annotations.NullMarked;
