/** Webhooks, signed as Standard Webhooks has it. */
@NullMarked
package dev.nodgate.notify.webhook;

import org.jspecify.annotations.NullMarked;
