/** The log's entries, as they are exported, and how to check them. */
@NullMarked
package dev.nodgate.evidence.log;

import org.jspecify.annotations.NullMarked;
