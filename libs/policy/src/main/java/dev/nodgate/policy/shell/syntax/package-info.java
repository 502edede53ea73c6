/** Parses Bash, in time that grows in step with the text. What it does not know is an error, never a guess. */
@NullMarked
package dev.nodgate.policy.shell.syntax;

import org.jspecify.annotations.NullMarked;
