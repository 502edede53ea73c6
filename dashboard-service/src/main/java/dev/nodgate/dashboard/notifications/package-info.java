/** The page of destinations, routes and deliveries. */
@NullMarked
package dev.nodgate.dashboard.notifications;

import org.jspecify.annotations.NullMarked;
