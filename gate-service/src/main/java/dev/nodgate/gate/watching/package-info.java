/** What enforcement on an agent's own machine asks and reports. */
@NullMarked
package dev.nodgate.gate.watching;

import org.jspecify.annotations.NullMarked;
