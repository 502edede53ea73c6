/** From a call to its first verdict. */
@NullMarked
package dev.nodgate.gate.asking;

import org.jspecify.annotations.NullMarked;
