package dev.nodgate.cli.stack;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;

/** The command line of each Java part. Seven of them share a laptop, so each is kept small and quick to start. */
final class Jvm {
    private Jvm() {}

    static List<String> command(DataDir data, Part part, String... program) {
        var command = new ArrayList<>(List.of(
                Host.java(),
                part.signature(data),
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:-UsePerfData",
                // Above what any part loads. Each time that this is passed, the whole heap is collected.
                "-XX:MetaspaceSize=128m",
                // The classes are those of Nodgate's own build, and checking them again is a twentieth of a start.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-Dfile.encoding=UTF-8",
                "-Djava.net.preferIPv4Stack=true",
                "-Djava.io.tmpdir=" + data.scratch(part)));
        command.addAll(
                switch (part) {
                    // Less inlining gets the optimised code ready sooner, on cores that the calls need too.
                    case GATE ->
                        List.of(
                                "-Xms256m",
                                "-Xmn64m",
                                "-Xmx768m",
                                "-XX:InlineSmallCode=1000",
                                "-XX:FreqInlineSize=120");
                    case AUDIT ->
                        List.of("-Xms96m", "-Xmn64m", "-Xmx512m", "-XX:InlineSmallCode=1000", "-XX:FreqInlineSize=120");
                    // The optimising compiler pays for itself only on the path of every call.
                    case KAFKA -> List.of("-Xms96m", "-Xmn32m", "-Xmx512m", "-XX:TieredStopAtLevel=1");
                    default -> List.of("-Xms48m", "-Xmn24m", "-Xmx384m", "-XX:TieredStopAtLevel=1");
                });
        command.addAll(Splitter.on(' ')
                .omitEmptyStrings()
                .splitToList(System.getenv().getOrDefault("NODGATE_JAVA_OPTIONS", "")));
        command.addAll(List.of(program));
        return command;
    }
}
