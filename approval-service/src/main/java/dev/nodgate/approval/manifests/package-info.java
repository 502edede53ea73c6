/** Scope manifests. */
@NullMarked
package dev.nodgate.approval.manifests;

import org.jspecify.annotations.NullMarked;
