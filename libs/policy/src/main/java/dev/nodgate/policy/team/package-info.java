/** What operators set for single agents beside policy: keys, standing grants and freezes. */
@NullMarked
package dev.nodgate.policy.team;

import org.jspecify.annotations.NullMarked;
