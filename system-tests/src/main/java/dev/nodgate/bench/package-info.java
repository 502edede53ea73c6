/** The benchmark that scripts/bench runs. */
@NullMarked
package dev.nodgate.bench;

import org.jspecify.annotations.NullMarked;
