/** The commands for evidence and reports. */
@NullMarked
package dev.nodgate.cli.audit;

import org.jspecify.annotations.NullMarked;
