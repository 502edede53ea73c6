/** The parsers that are Nodgate's own, as targets for a fuzzer. */
@NullMarked
package dev.nodgate.fuzz;

import org.jspecify.annotations.NullMarked;
