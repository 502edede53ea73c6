package dev.nodgate.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.nodgate.cli.stack.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "scripts/bench",
        mixinStandardHelpOptions = true,
        description = "Measure Nodgate, and each peer that is on this machine, on loopback.")
public final class Bench implements Callable<Integer> {
    enum Subject {
        VERDICTS,
        KINDS,
        APPROVALS,
        EXPIRY,
        OVERLOAD,
        START,
        PAGES,
        HOOK,
        CLIENT,
        MCP,
        TEAM,
        AUDIT
    }

    @Parameters(
            paramLabel = "WHAT",
            description = "Any of: ${COMPLETION-CANDIDATES}, in either case. VERDICTS unless given.")
    private List<Subject> subjects = List.of(Subject.VERDICTS);

    @Option(names = "--seconds", description = "The length of a round of verdicts (60). Other rounds are a part of it.")
    private int seconds = 60;

    @Option(names = "--rounds", description = "Rounds for each side (3).")
    private int rounds = 3;

    @Option(names = "--port", description = "The first of 40 free ports (18080).")
    private int port = 18080;

    @Option(
            names = "--traffic",
            paramLabel = "FILE",
            description = "JSON Lines of run, tool and params, in place of generated calls.")
    private @Nullable Path traffic;

    @Option(names = "--entries", paramLabel = "N", description = "How far TEAM and AUDIT fill the log (1000000).")
    private long entries = 1_000_000;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Workload workload = traffic == null ? Workload.generated() : Workload.recorded(traffic);
        for (Subject subject : subjects) {
            // Beside the build, since a temporary directory may be in memory, where fsync is free.
            Path directory = Files.createTempDirectory(Host.home().resolve("target"), "bench");
            try {
                measure(subject, new Setup(directory, port, workload, rounds, Duration.ofSeconds(seconds), entries));
            } finally {
                MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
        return 0;
    }

    private static void measure(Subject subject, Setup setup) throws Exception {
        switch (subject) {
            case VERDICTS -> VerdictBench.besidePeers(setup);
            case KINDS -> VerdictBench.kinds(setup);
            case APPROVALS -> ApprovalBench.besidePeers(setup);
            case EXPIRY -> ApprovalBench.expiry(setup);
            case OVERLOAD -> OverloadBench.run(setup);
            case START -> StartBench.run(setup);
            case PAGES -> ApprovalBench.pages(setup);
            case HOOK -> HookBench.run(setup.directory(), setup.port());
            case CLIENT -> ClientBench.run(setup);
            case MCP -> McpPeers.bench(setup);
            case TEAM -> TeamBench.run(setup);
            case AUDIT -> AuditBench.run(setup);
        }
    }
}
