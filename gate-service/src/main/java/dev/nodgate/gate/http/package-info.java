/** The agent API over HTTP. */
@NullMarked
package dev.nodgate.gate.http;

import org.jspecify.annotations.NullMarked;
