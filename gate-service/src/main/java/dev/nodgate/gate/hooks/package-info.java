/** Coding agents' hooks: a host's own JSON in, and its own answer out. */
@NullMarked
package dev.nodgate.gate.hooks;

import org.jspecify.annotations.NullMarked;
