/** The MCP proxy: what happens to a tool call, whichever transport carries it. */
@NullMarked
package dev.nodgate.cli.mcp;

import org.jspecify.annotations.NullMarked;
