/** Signs checkpoints, proves entries and checks the whole log. */
@NullMarked
package dev.nodgate.audit.signing;

import org.jspecify.annotations.NullMarked;
