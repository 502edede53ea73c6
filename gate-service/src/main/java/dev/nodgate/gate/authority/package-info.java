/** The policies in force, held in memory. */
@NullMarked
package dev.nodgate.gate.authority;

import org.jspecify.annotations.NullMarked;
