/** Schemas, roles, topics and ACLs. */
@NullMarked
package dev.nodgate.cli.provision;

import org.jspecify.annotations.NullMarked;
