/** The notify service: tells approvers about requests. */
@NullMarked
package dev.nodgate.notify;

import org.jspecify.annotations.NullMarked;
