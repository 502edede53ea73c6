/** Trying a policy on recorded calls. */
@NullMarked
package dev.nodgate.audit.replay;

import org.jspecify.annotations.NullMarked;
