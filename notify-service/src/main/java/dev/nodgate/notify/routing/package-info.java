/** Which channels and addresses hear of which requests. */
@NullMarked
package dev.nodgate.notify.routing;

import org.jspecify.annotations.NullMarked;
