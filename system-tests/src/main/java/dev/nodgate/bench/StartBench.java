package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.SupervisorLock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Starting, idling, and the commands that people wait for. */
final class StartBench {
    private static final Duration IDLE = Duration.ofSeconds(30);
    private static final int RUNS = 10;

    private StartBench() {}

    static void run(Setup setup) throws Exception {
        Path policy = Host.home().resolve("examples/policies/coding.yaml");
        try (var nodgate = new Product(setup.directory(), policy, setup.port())) {
            ProcessHandle supervisor = SupervisorLock.holder(nodgate.data()).orElseThrow();
            List<ProcessHandle> parts = Stream.concat(Stream.of(supervisor), supervisor.descendants())
                    .toList();
            Thread.sleep(IDLE.toMillis() * 2);
            Duration before = cpuOf(parts);
            Thread.sleep(IDLE.toMillis());
            System.out.printf(
                    Locale.ROOT,
                    "Idle: %.1f%% of a core, and %d MiB resident%n",
                    100.0 * cpuOf(parts).minus(before).toMillis() / IDLE.toMillis(),
                    residentMebibytes(parts));

            String data = "--data=" + nodgate.data().root();
            for (List<String> command : List.of(
                    List.of(
                            "classify",
                            Host.home()
                                    .resolve("examples/policies/starter.yaml")
                                    .toString(),
                            "refund",
                            "{\"amount_usd\": 300}"),
                    List.of("exec", data, "--", "true"),
                    List.of("approvals", "list", data))) {
                Figures.time(RUNS, () -> Commands.run(command)).print("nodgate " + command.get(0));
            }
        }
    }

    private static Duration cpuOf(List<ProcessHandle> parts) {
        return parts.stream()
                .flatMap(part -> part.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    private static long residentMebibytes(List<ProcessHandle> parts) throws IOException {
        Process ps = new ProcessBuilder(
                        "ps",
                        "-o",
                        "rss=",
                        "-p",
                        parts.stream().map(part -> String.valueOf(part.pid())).collect(joining(",")))
                .start();
        return new String(ps.getInputStream().readAllBytes(), UTF_8)
                        .lines()
                        .mapToLong(line -> Long.parseLong(line.strip()))
                        .sum()
                >> 10;
    }
}
