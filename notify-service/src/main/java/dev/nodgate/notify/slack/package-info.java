/** Slack messages, in Block Kit. */
@NullMarked
package dev.nodgate.notify.slack;

import org.jspecify.annotations.NullMarked;
