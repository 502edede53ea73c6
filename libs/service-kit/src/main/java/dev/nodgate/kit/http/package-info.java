/** Errors, pages and the identity of callers. */
@NullMarked
package dev.nodgate.kit.http;

import org.jspecify.annotations.NullMarked;
