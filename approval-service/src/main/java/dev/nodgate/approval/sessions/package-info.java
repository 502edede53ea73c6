/** Agents' sessions, as the gate reports them. */
@NullMarked
package dev.nodgate.approval.sessions;

import org.jspecify.annotations.NullMarked;
