/** Watches a worktree while an agent runs, and undoes what is out of bounds. */
@NullMarked
package dev.nodgate.cli.watch;

import org.jspecify.annotations.NullMarked;
