/** Calls to the services behind the dashboard, in the operator's name. */
@NullMarked
package dev.nodgate.dashboard.backend;

import org.jspecify.annotations.NullMarked;
