/** Masks secrets before a call leaves the gate. */
@NullMarked
package dev.nodgate.policy.mask;

import org.jspecify.annotations.NullMarked;
