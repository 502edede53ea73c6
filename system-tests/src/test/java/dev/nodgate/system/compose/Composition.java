package dev.nodgate.system.compose;

import dev.nodgate.cli.Endpoint;

/** docker-compose.yml, running. */
public interface Composition extends AutoCloseable {
    Endpoint gate();

    Endpoint dashboard();

    @Override
    void close();
}
