/** The weekly report. */
@NullMarked
package dev.nodgate.audit.reports;

import org.jspecify.annotations.NullMarked;
