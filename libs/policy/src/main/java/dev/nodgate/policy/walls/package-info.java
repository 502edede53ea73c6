/** What holds on top of every policy: the global switches, scope manifests and Nodgate's own protection. */
@NullMarked
package dev.nodgate.policy.walls;

import org.jspecify.annotations.NullMarked;
