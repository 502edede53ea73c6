/** Running agents and their commands: who they are, where they work, and their child processes. */
@NullMarked
package dev.nodgate.cli.agents;

import org.jspecify.annotations.NullMarked;
