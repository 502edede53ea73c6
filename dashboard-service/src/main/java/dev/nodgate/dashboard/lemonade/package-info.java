/** The lemonade demo: a real agent, under a drill policy of its own. */
@NullMarked
package dev.nodgate.dashboard.lemonade;

import org.jspecify.annotations.NullMarked;
