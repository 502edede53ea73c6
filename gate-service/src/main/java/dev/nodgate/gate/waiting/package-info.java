/** Agents that wait for a decision. */
@NullMarked
package dev.nodgate.gate.waiting;

import org.jspecify.annotations.NullMarked;
