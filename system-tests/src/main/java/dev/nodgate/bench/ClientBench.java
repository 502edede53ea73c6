package dev.nodgate.bench;

import dev.nodgate.cli.Endpoint;
import dev.nodgate.client.Gate;
import dev.nodgate.client.ToolCall;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Times the Java client's {@code run} on automatic calls: asking, and then reporting the result. */
final class ClientBench {
    private ClientBench() {}

    static void run(Setup setup) throws IOException {
        try (Product nodgate = setup.product()) {
            Endpoint endpoint = nodgate.data().gate();
            Gate gate = Gate.at(endpoint.url(), endpoint.token());
            time(gate, 200, 500).print("Client, 200 bytes, the first 500");
            time(gate, 200, 10_000).print("Client, 200 bytes, the next 10,000");
            time(gate, 900_000, 100).print("Client, 900 KB");
        }
    }

    private static Figures time(Gate gate, int bytes, int calls) throws IOException {
        Map<String, String> params = Map.of("text", Workload.prose(bytes));
        var ran = new AtomicInteger();
        Figures figures =
                Figures.time(calls, () -> gate.run(ToolCall.of("agent", "upload", params), ran::incrementAndGet));
        if (ran.get() != calls) throw new IOException("The work ran " + ran + " times in " + calls + " calls");
        return figures;
    }
}
