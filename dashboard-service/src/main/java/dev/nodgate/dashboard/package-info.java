/** The dashboard: the only service that operators and browsers reach. */
@NullMarked
package dev.nodgate.dashboard;

import org.jspecify.annotations.NullMarked;
