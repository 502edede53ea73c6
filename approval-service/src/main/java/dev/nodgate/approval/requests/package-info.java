/** Requests for approval, from the queue to their ending. */
@NullMarked
package dev.nodgate.approval.requests;

import org.jspecify.annotations.NullMarked;
