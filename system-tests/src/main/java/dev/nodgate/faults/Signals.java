package dev.nodgate.faults;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** The JDK cannot pause a process. */
public final class Signals {
    private Signals() {}

    public static void toFamily(String signal, ProcessHandle parent) {
        // Stopped first, so that it starts no child that the list would miss.
        send("STOP", Stream.of(parent));
        send(signal, Stream.concat(parent.descendants(), Stream.of(parent)));
    }

    private static void send(String signal, Stream<ProcessHandle> processes) {
        String ids = processes.map(process -> " " + process.pid()).collect(joining());
        try {
            new ProcessBuilder("sh", "-c", "kill -" + signal + ids)
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
