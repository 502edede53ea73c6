/** The requests and plans that people are told about. */
@NullMarked
package dev.nodgate.notify.subjects;

import org.jspecify.annotations.NullMarked;
