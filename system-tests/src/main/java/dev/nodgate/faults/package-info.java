/** Injects faults under load, and checks what clients were told against the verified audit log. */
@NullMarked
package dev.nodgate.faults;

import org.jspecify.annotations.NullMarked;
