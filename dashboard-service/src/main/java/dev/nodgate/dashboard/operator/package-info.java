/** The operator API. */
@NullMarked
package dev.nodgate.dashboard.operator;

import org.jspecify.annotations.NullMarked;
