/** Plans that wait for a person. */
@NullMarked
package dev.nodgate.approval.plans;

import org.jspecify.annotations.NullMarked;
