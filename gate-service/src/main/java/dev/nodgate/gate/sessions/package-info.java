/** Agents' sessions. */
@NullMarked
package dev.nodgate.gate.sessions;

import org.jspecify.annotations.NullMarked;
