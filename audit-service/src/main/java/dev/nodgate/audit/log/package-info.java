/** From events to leaves and their content. */
@NullMarked
package dev.nodgate.audit.log;

import org.jspecify.annotations.NullMarked;
