package dev.nodgate.cli.commands;

import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.PolicySource;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.Detached;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Ports;
import dev.nodgate.cli.stack.Supervisor;
import dev.nodgate.policy.shell.ShellWords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Start PostgreSQL, Kafka and the five services, all on loopback.")
public final class Up implements Callable<Integer> {
    private static final String WELCOME = """

            1. Sign in (a link with a code works once; "%s status%s" prints a new one):

               %s

            2. In a terminal, ask for a $300 refund as an agent would. It waits for your decision:

               curl -s '%s/v1/actions?wait=60' -H "Authorization: Bearer $(sed -n 's/^NODGATE_TOKEN=//p' %s)" \
            -d '{"agent":"support-7","tool":"refund","params":{"amount_usd":300},"reason":"The customer was charged twice."}'

            %s
            """;

    @Mixin
    private final DataOption data = new DataOption();

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The dashboard's port (8080). The gate takes N+1, the rest up to N+19.")
    private int port = 8080;

    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description = "A policy to use in place of the starter policies. Repeatable.")
    private List<Path> policyFiles = new ArrayList<>();

    @Option(names = "--detach", description = "Return once everything is ready, and leave it running.")
    private boolean detach;

    /** Set for the detached supervisor, whose output is a log and so must hold no sign-in link. */
    @Option(names = "--no-welcome", hidden = true)
    private boolean noWelcome;

    @Override
    public Integer call() throws Exception {
        var ports = new Ports(port);
        DataDir directory = data.directory();
        directory.create();
        if (detach) {
            var arguments = new ArrayList<>(List.of(
                    "up", "--no-welcome", "--data", directory.root().toString(), "--port", String.valueOf(port)));
            for (Path file : policyFiles) arguments.addAll(List.of("--policy", file.toString()));
            readPolicies();
            if (!Detached.start(directory, arguments)) return Failure.NEGATIVE;
            welcome("Stop it with \"" + Host.command() + " down" + data.asTyped() + "\".");
        } else {
            Supervisor.run(directory, ports, readPolicies(), () -> {
                if (!noWelcome) welcome("Stop it with Ctrl-C.");
            });
        }
        return 0;
    }

    private List<PolicySource> readPolicies() {
        List<PolicySource> policies =
                policyFiles.stream().map(PolicySource::read).toList();
        var names = new HashSet<String>();
        for (PolicySource file : policies) {
            String name = file.policy().name();
            if (!names.add(name))
                throw Failure.wrongUse("two policies are named " + name + "; one would replace the other");
        }
        return policies;
    }

    private void welcome(String howToStop) {
        DataDir directory = data.directory();
        System.out.printf(
                WELCOME,
                Host.command(),
                data.asTyped(),
                new OperatorClient(directory.dashboard()).signInUrl(),
                directory.gate().url(),
                ShellWords.quote(directory.agentEnv().toString()),
                howToStop);
    }
}
