package dev.nodgate.cli.mcp;

import org.jspecify.annotations.Nullable;

/** Where one client message came from and where it goes. */
public interface Route {
    /** The MCP session, within which request ids are unique. Empty if there is none. */
    String scope();

    void toServer(byte[] message);

    /** The last word on a request that is not passed on. */
    void answer(byte[] response);

    /** Called each second while a call is held, with a progress message if the client asked for those. */
    void keepAlive(byte @Nullable [] progress);

    /** A held call was cancelled, and gets no answer. */
    default void drop() {}

    /** A forwarded call was cancelled. If it has not left yet, it never does. */
    default void recall() {}

    /** Whether the server would take other arguments than the client's. */
    default boolean carriesEdits() {
        return true;
    }
}
