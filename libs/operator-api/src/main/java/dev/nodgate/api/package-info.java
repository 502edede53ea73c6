/** The bodies of the operator API. */
@NullMarked
package dev.nodgate.api;

import org.jspecify.annotations.NullMarked;
