/** What keeps the gate within its memory, and fair, when it is asked more than it can answer. */
@NullMarked
package dev.nodgate.gate.load;

import org.jspecify.annotations.NullMarked;
