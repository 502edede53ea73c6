/** What a call would do, and where: the commands it runs and the paths it touches. */
@NullMarked
package dev.nodgate.policy.effects;

import org.jspecify.annotations.NullMarked;
