/** C2SP signed notes and checkpoints, with Ed25519. */
@NullMarked
package dev.nodgate.evidence.notes;

import org.jspecify.annotations.NullMarked;
