/** The audit service: the append-only log of every event. */
@NullMarked
package dev.nodgate.audit;

import org.jspecify.annotations.NullMarked;
