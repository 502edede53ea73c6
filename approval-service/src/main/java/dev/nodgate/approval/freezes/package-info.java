/** The stop button. */
@NullMarked
package dev.nodgate.approval.freezes;

import org.jspecify.annotations.NullMarked;
