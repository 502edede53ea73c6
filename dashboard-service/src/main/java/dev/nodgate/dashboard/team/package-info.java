/** The pages for keys, standing grants and freezes. */
@NullMarked
package dev.nodgate.dashboard.team;

import org.jspecify.annotations.NullMarked;
