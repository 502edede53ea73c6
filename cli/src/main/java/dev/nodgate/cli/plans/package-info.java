/** Reads a plan's brief from Markdown. */
@NullMarked
package dev.nodgate.cli.plans;

import org.jspecify.annotations.NullMarked;
