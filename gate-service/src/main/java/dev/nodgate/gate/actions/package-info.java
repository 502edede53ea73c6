/** Calls that went to people: their status, their waiters and their single-use claims. */
@NullMarked
package dev.nodgate.gate.actions;

import org.jspecify.annotations.NullMarked;
