package dev.nodgate.cli.commands;

import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.cli.stack.Stack;
import dev.nodgate.cli.stack.SupervisorLock;
import dev.nodgate.events.Worded;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "status", description = "Show each part's health and a fresh sign-in link.")
public final class ShowStatus implements Callable<Integer> {
    enum State implements Worded {
        READY,
        UNREADY,
        STOPPED
    }

    record PartStatus(
            Part name, State state, int port, @Nullable Long pid) {}

    record Report(
            boolean ready,
            boolean supervised,
            List<PartStatus> parts,
            @Nullable String signInUrl) {}

    @Mixin
    private final DataOption data = new DataOption();

    @Mixin
    private final JsonOption output = new JsonOption();

    @Override
    public Integer call() {
        Stack stack = Stack.lastIn(data.directory());
        List<PartStatus> parts =
                Arrays.stream(Part.values()).map(part -> check(stack, part)).toList();
        boolean canSignIn =
                parts.stream().anyMatch(part -> part.name() == Part.DASHBOARD && part.state() == State.READY);
        var report = new Report(
                parts.stream().allMatch(part -> part.state() == State.READY),
                SupervisorLock.holder(stack.data()).isPresent(),
                parts,
                canSignIn ? new OperatorClient(stack.data().dashboard()).signInUrl() : null);
        output.print(report, () -> describe(report));
        return report.ready() ? 0 : Failure.NEGATIVE;
    }

    private static PartStatus check(Stack stack, Part part) {
        Long pid = part.process(stack.data()).map(ProcessHandle::pid).orElse(null);
        State state = pid == null ? State.STOPPED : part.isReady(stack) ? State.READY : State.UNREADY;
        return new PartStatus(part, state, part.port(stack.ports()), pid);
    }

    private static String describe(Report report) {
        var table = new TextTable("PART", "STATE", "PORT", "PID");
        for (PartStatus part : report.parts()) {
            table.add(
                    part.name().word(),
                    part.state().word(),
                    String.valueOf(part.port()),
                    Objects.toString(part.pid(), "-"));
        }
        boolean orphaned = !report.supervised() && report.parts().stream().anyMatch(part -> part.pid() != null);
        return table
                + (orphaned
                        ? "\n\nThe supervisor is gone, so nothing will be restarted. Run \"nodgate up\" again."
                        : "")
                + (report.signInUrl() == null ? "" : "\n\nSign in: " + report.signInUrl());
    }
}
