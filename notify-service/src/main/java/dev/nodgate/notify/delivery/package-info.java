/** Durable delivery: each notice is stored, then sent until it arrives or no longer matters. */
@NullMarked
package dev.nodgate.notify.delivery;

import org.jspecify.annotations.NullMarked;
