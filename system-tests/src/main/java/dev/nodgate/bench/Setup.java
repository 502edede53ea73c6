package dev.nodgate.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** What a measurement is given. */
record Setup(Path directory, int port, Workload workload, int rounds, Duration length, long entries) {
    static final int CONNECTIONS = 64;

    Product product() throws IOException {
        return new Product(directory, workload, port);
    }
}
