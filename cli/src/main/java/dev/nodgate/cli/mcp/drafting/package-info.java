/** Drafting a policy from an MCP server's list of tools. */
@NullMarked
package dev.nodgate.cli.mcp.drafting;

import org.jspecify.annotations.NullMarked;
