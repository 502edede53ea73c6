/** Agents' credentials: a key for each agent or team, and the switch for the shared token. */
@NullMarked
package dev.nodgate.approval.keys;

import org.jspecify.annotations.NullMarked;
