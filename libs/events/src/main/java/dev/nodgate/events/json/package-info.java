/** JSON that comes out exactly as it went in. */
@NullMarked
package dev.nodgate.events.json;

import org.jspecify.annotations.NullMarked;
