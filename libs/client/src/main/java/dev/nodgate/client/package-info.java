/** The Java client. Start with {@link dev.nodgate.client.Gate}. */
@NullMarked
package dev.nodgate.client;

import org.jspecify.annotations.NullMarked;
