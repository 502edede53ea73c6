/** Recent activity, counted for charts. */
@NullMarked
package dev.nodgate.audit.activity;

import org.jspecify.annotations.NullMarked;
