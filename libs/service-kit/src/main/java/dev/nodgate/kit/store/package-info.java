/** The one way to change state: group commit, with events in the same transaction. */
@NullMarked
package dev.nodgate.kit.store;

import org.jspecify.annotations.NullMarked;
