/** The global switches. */
@NullMarked
package dev.nodgate.approval.switches;

import org.jspecify.annotations.NullMarked;
