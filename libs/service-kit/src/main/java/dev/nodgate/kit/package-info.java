/** What every service shares. */
@NullMarked
package dev.nodgate.kit;

import org.jspecify.annotations.NullMarked;
