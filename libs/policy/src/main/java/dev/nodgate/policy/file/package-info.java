/** Reads policy files, naming the line and cause of each fault. */
@NullMarked
package dev.nodgate.policy.file;

import org.jspecify.annotations.NullMarked;
