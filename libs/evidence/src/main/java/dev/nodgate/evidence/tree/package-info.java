/** The Merkle tree of RFC 6962. */
@NullMarked
package dev.nodgate.evidence.tree;

import org.jspecify.annotations.NullMarked;
