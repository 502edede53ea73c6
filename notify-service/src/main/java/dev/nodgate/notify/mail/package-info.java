/** Mail, over SMTP. */
@NullMarked
package dev.nodgate.notify.mail;

import org.jspecify.annotations.NullMarked;
