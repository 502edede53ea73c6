/** Signing the command line in through the identity provider. */
@NullMarked
package dev.nodgate.cli.login;

import org.jspecify.annotations.NullMarked;
