/** The violation log, the audit log and each action's timeline. */
@NullMarked
package dev.nodgate.dashboard.logs;

import org.jspecify.annotations.NullMarked;
