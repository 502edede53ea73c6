/** The live approval queue. */
@NullMarked
package dev.nodgate.dashboard.queue;

import org.jspecify.annotations.NullMarked;
