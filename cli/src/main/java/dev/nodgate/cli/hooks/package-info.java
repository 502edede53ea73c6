/** Puts the hook into each host's settings, and takes it out. */
@NullMarked
package dev.nodgate.cli.hooks;

import org.jspecify.annotations.NullMarked;
