/** Standing grants. */
@NullMarked
package dev.nodgate.approval.grants;

import org.jspecify.annotations.NullMarked;
