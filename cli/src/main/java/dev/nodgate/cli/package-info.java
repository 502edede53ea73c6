/** The nodgate command. */
@NullMarked
package dev.nodgate.cli;

import org.jspecify.annotations.NullMarked;
