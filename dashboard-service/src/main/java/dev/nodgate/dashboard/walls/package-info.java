/** The pages for switches, sessions, plans and manifests. */
@NullMarked
package dev.nodgate.dashboard.walls;

import org.jspecify.annotations.NullMarked;
