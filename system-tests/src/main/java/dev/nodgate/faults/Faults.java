package dev.nodgate.faults;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.math.Quantiles;
import dev.nodgate.cli.stack.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "scripts/faults",
        mixinStandardHelpOptions = true,
        description = "Inject faults into a cluster of its own, on loopback, and check that no promise broke.")
public final class Faults implements Callable<Integer> {
    private static final Duration SLOWEST_RECOVERY = Duration.ofSeconds(15);
    private static final int VIOLATIONS_SHOWN = 3;

    @Option(names = "--faults", description = "How many (200).")
    private int count = 200;

    @Option(names = "--seed", description = "Fixes the schedule (1).")
    private long seed = 1;

    @Option(names = "--three-brokers", description = "Run three brokers, and lose one for good halfway.")
    private boolean threeBrokers;

    @Option(names = "--plant", description = "Plant bugs instead. It passes if the checker finds each kind.")
    private boolean plant;

    @Option(names = "--port", description = "The first of 60 free ports (18200).")
    private int port = 18200;

    private final Map<String, List<Trial.Recovery>> recoveries = new TreeMap<>();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Faults()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Path directory = Files.createTempDirectory(Host.home().resolve("target"), "faults");
        System.out.println("Seed " + seed + ". Unless it passes, the logs stay in " + directory);
        boolean passed;
        try (var cluster = new Cluster(directory, port, threeBrokers ? 3 : 1)) {
            cluster.start();
            var trial = new Trial(cluster, seed);
            if (plant) trial.plantBugs();
            else inject(trial, cluster.names());
            passed = report(trial.check());
        }
        if (passed) MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        System.out.println(passed ? "Passed." : "FAILED.");
        return passed ? 0 : 1;
    }

    private void inject(Trial trial, List<String> members) throws Exception {
        int withAllBrokers = threeBrokers ? count / 2 : count;
        trial.inject(Fault.schedule(seed, withAllBrokers, members), (fault, time) -> note(fault.label(), time));
        if (!threeBrokers) return;
        note("lose a broker", trial.loseABroker());
        List<String> others =
                members.stream().filter(name -> !name.startsWith("kafka")).toList();
        trial.inject(
                Fault.schedule(seed + 1, count - withAllBrokers, others), (fault, time) -> note(fault.label(), time));
    }

    private void note(String fault, Trial.Recovery recovery) {
        recoveries.computeIfAbsent(fault, key -> new ArrayList<>()).add(recovery);
        System.out.printf(
                Locale.ROOT,
                "%4d  %-20s back in %4.1f s, and served %4.1f s later%n",
                recoveries.values().stream().mapToInt(List::size).sum(),
                fault,
                seconds(recovery.start()),
                seconds(recovery.afterReturn()));
    }

    private boolean report(Trial.Findings findings) {
        recoveries.forEach((fault, times) -> System.out.printf(
                Locale.ROOT,
                "%-20s %3d times; back in %s; served after %s%n",
                fault,
                times.size(),
                spread(times, Trial.Recovery::start),
                spread(times, Trial.Recovery::afterReturn)));
        System.out.printf(
                Locale.ROOT,
                "%,d answers, %,d requests, %,d verified entries%n",
                findings.answers(),
                findings.requests(),
                findings.entries());
        Map<Checker.Rule, List<Checker.Violation>> byRule =
                findings.violations().stream().collect(Collectors.groupingBy(Checker.Violation::rule));
        for (Checker.Rule rule : Checker.Rule.values()) {
            List<Checker.Violation> found = byRule.getOrDefault(rule, List.of());
            System.out.printf(Locale.ROOT, "%-30s %d violations%n", rule, found.size());
            found.stream()
                    .limit(VIOLATIONS_SHOWN)
                    .forEach(violation -> System.out.println("    " + violation.detail()));
        }
        if (plant) return byRule.size() == Checker.Rule.values().length;
        return byRule.isEmpty()
                && recoveries.values().stream()
                        .flatMap(List::stream)
                        .allMatch(time -> time.afterReturn().compareTo(SLOWEST_RECOVERY) <= 0);
    }

    private static String spread(List<Trial.Recovery> recoveries, Function<Trial.Recovery, Duration> part) {
        List<Double> times = recoveries.stream().map(part).map(Faults::seconds).toList();
        return String.format(
                Locale.ROOT, "%4.1f s (at worst %4.1f)", Quantiles.median().compute(times), Collections.max(times));
    }

    private static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }
}
