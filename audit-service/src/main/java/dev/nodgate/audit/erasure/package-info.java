/** Removes content, and leaves every proof valid. */
@NullMarked
package dev.nodgate.audit.erasure;

import org.jspecify.annotations.NullMarked;
