/** Reports on whether oversight is real. */
@NullMarked
package dev.nodgate.evidence.report;

import org.jspecify.annotations.NullMarked;
