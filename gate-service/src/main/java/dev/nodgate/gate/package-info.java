/** The gate: where agents ask. */
@NullMarked
package dev.nodgate.gate;

import org.jspecify.annotations.NullMarked;
