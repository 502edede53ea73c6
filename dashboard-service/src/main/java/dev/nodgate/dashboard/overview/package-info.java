/** The one screen to keep open. */
@NullMarked
package dev.nodgate.dashboard.overview;

import org.jspecify.annotations.NullMarked;
