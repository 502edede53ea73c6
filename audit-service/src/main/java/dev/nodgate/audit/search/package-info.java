/** Listing and export. */
@NullMarked
package dev.nodgate.audit.search;

import org.jspecify.annotations.NullMarked;
