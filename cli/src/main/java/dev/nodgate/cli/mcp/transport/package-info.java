/** The two ways in which MCP messages travel: lines on standard streams, and Streamable HTTP. */
@NullMarked
package dev.nodgate.cli.mcp.transport;

import org.jspecify.annotations.NullMarked;
