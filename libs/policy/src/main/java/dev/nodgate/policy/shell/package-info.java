/** Follows a shell command, without running it, to find what it would do. */
@NullMarked
package dev.nodgate.policy.shell;

import org.jspecify.annotations.NullMarked;
