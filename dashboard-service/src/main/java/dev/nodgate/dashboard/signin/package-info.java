/** Who is asking, and the local operator's one-time links. */
@NullMarked
package dev.nodgate.dashboard.signin;

import org.jspecify.annotations.NullMarked;
