/** Reading, trying and changing policies. */
@NullMarked
package dev.nodgate.dashboard.policies;

import org.jspecify.annotations.NullMarked;
