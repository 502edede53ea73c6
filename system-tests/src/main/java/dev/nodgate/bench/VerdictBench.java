package dev.nodgate.bench;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Automatic verdicts: beside the peers, and on other kinds of call. */
final class VerdictBench {
    private static final Duration WARM_UP = Duration.ofSeconds(30);
    private static final Duration SHORT = Duration.ofSeconds(8);

    private VerdictBench() {}

    static void besidePeers(Setup setup) throws IOException {
        Workload workload = setup.workload();
        var peers = new ArrayList<Peer>();
        try (Product nodgate = setup.product()) {
            if (Host.hasProgram("opa")) peers.add(Opa.start(setup.directory(), workload, setup.port() + 20));
            if (Host.hasProgram(Cerbos.PROGRAM))
                peers.add(Cerbos.start(setup.directory(), workload, setup.port() + 21));
            nodgate.measure(workload.samples(), Setup.CONNECTIONS, WARM_UP).print("Nodgate, warming up");
            for (Peer peer : peers) peer.measure(Setup.CONNECTIONS, SHORT).print(peer.name() + ", warming up");

            var ours = new ArrayList<Figures>();
            ListMultimap<String, Figures> theirs = ArrayListMultimap.create();
            for (int round = 1; round <= setup.rounds(); round++) {
                ours.add(nodgate.measure(workload.samples(), Setup.CONNECTIONS, setup.length())
                        .print("Nodgate, round " + round));
                for (Peer peer : peers)
                    theirs.put(
                            peer.name(),
                            peer.measure(Setup.CONNECTIONS, setup.length()).print(peer.name() + ", round " + round));
            }
            for (Peer peer : peers)
                Figures.median(ours).printAgainst(peer.name(), Figures.median(theirs.get(peer.name())));

            try (Peer floor = OneRow.start(setup.directory(), nodgate, workload, setup.port() + 23)) {
                floor.measure(1, SHORT);
                nodgate.measure(workload.samples(), 1, SHORT)
                        .print("Nodgate, 1 connection")
                        .printAgainst("one row", floor.measure(1, SHORT).print("One committed row, 1 connection"));
            }
        } finally {
            peers.forEach(Peer::close);
        }
    }

    static void kinds(Setup setup) throws IOException {
        Workload usual = Workload.generated();
        Workload wide = Workload.wide();
        try (Product nodgate = setup.product()) {
            nodgate.apply(wide.nodgatePolicy("wide"));
            nodgate.apply(usual.nodgatePolicy("bench"));
            nodgate.apply(setup.workload().nodgatePolicy("given"));
            var kinds = new LinkedHashMap<String, List<Workload.Sample>>();
            kinds.put("Automatic, 50 tools", usual.samples());
            kinds.put("1,000 tools and 5,000 rules", wide.samples());
            kinds.put("Budgeted", usual.redirectedTo("rationed"));
            if (!setup.workload().equals(usual))
                kinds.put("The given traffic", setup.workload().samples());
            for (var kind : kinds.entrySet())
                nodgate.measure(kind.getValue(), Setup.CONNECTIONS, WARM_UP.dividedBy(2))
                        .print(kind.getKey() + ", warming up");
            for (int round = 1; round <= setup.rounds(); round++) {
                for (var kind : kinds.entrySet())
                    nodgate.measure(
                                    kind.getValue(),
                                    Setup.CONNECTIONS,
                                    setup.length().dividedBy(6))
                            .print(kind.getKey() + ", round " + round);
            }
            nodgate.measure(Workload.large(900_000), 1, SHORT).print("900 KB calls, 1 connection");
            nodgate.measure(Workload.large(900_000), 16, SHORT).print("900 KB calls, 16 connections");
        }
    }
}
