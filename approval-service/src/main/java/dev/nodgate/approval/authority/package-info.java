/** The version of all that governs agents, and its snapshot for gates. */
@NullMarked
package dev.nodgate.approval.authority;

import org.jspecify.annotations.NullMarked;
