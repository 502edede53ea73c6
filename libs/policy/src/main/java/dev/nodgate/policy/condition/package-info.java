/** Conditions in CEL, with comparisons that fail closed. */
@NullMarked
package dev.nodgate.policy.condition;

import org.jspecify.annotations.NullMarked;
