/** A tool call as an agent sends it: read strictly, then hashed. */
@NullMarked
package dev.nodgate.policy.call;

import org.jspecify.annotations.NullMarked;
