/** Plans: taken from agents, and answered as the approval service decides them. */
@NullMarked
package dev.nodgate.gate.plans;

import org.jspecify.annotations.NullMarked;
