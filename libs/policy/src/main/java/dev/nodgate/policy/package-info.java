/** Decides a call's tier from the policies that cover its agent. */
@NullMarked
package dev.nodgate.policy;

import org.jspecify.annotations.NullMarked;
