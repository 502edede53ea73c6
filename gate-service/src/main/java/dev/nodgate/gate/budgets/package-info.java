/** What each agent has spent. */
@NullMarked
package dev.nodgate.gate.budgets;

import org.jspecify.annotations.NullMarked;
