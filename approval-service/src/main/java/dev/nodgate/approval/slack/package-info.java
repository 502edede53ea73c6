/** Who may decide from Slack, and what their clicks come to. */
@NullMarked
package dev.nodgate.approval.slack;

import org.jspecify.annotations.NullMarked;
