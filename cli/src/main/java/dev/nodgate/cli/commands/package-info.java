/** One class for each command. */
@NullMarked
package dev.nodgate.cli.commands;

import org.jspecify.annotations.NullMarked;
