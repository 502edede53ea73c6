/** The approval service: where people decide, and where policies are kept. */
@NullMarked
package dev.nodgate.approval;

import org.jspecify.annotations.NullMarked;
