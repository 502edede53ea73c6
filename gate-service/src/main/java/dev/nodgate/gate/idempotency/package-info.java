/** Answers that are repeated for a repeated key. */
@NullMarked
package dev.nodgate.gate.idempotency;

import org.jspecify.annotations.NullMarked;
