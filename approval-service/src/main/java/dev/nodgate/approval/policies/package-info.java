/** Named, versioned policies. */
@NullMarked
package dev.nodgate.approval.policies;

import org.jspecify.annotations.NullMarked;
