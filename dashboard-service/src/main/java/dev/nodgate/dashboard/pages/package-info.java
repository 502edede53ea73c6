/** What all pages share: their frame, their errors and their live updates. */
@NullMarked
package dev.nodgate.dashboard.pages;

import org.jspecify.annotations.NullMarked;
