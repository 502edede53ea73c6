package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.cli.agents.Git;
import dev.nodgate.cli.hooks.HookScript;
import dev.nodgate.cli.hooks.HostHooks;
import dev.nodgate.cli.hooks.SettingsFile;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** Times the installed hook from its process's start to its exit, on a gate that has just started. */
final class HookBench {
    private static final int CALLS = 300;

    private HookBench() {}

    static void run(Path directory, int port) throws IOException {
        Path repository = Files.createDirectory(directory.resolve("repo"));
        var git = new Git(repository, Map.of());
        git.run("", "init", "-q", "-b", "work");
        git.run(
                "",
                "-c",
                "user.name=Bench",
                "-c",
                "user.email=bench@example.com",
                "commit",
                "-q",
                "--allow-empty",
                "-m",
                "First");
        try (var nodgate = new Product(directory, Host.home().resolve("examples/policies/coding.yaml"), port)) {
            Path settings = directory.resolve("settings.json");
            new SettingsFile(settings)
                    .install(new HostHooks(
                            AgentHost.CLAUDE_CODE,
                            HookScript.writeTo(directory.resolve("hook")),
                            nodgate.data().agentEnv()));
            String command = Wire.mapper()
                    .readTree(settings.toFile())
                    .at("/hooks/PreToolUse/0/hooks/0/command")
                    .asText();
            var hook = new ProcessBuilder("sh", "-c", command)
                    .directory(repository.toFile())
                    .redirectErrorStream(true);
            hook.environment().keySet().removeIf(name -> name.startsWith("NODGATE_"));
            var chain = Map.of(
                    "command",
                    "cd src && npm test 2>&1 | tee ../test.log | tail -20 && git commit -am \"Fix the retry delay\" && git push");
            time(hook, "Bash", chain).print("Hook, a chain of commands, cold");
            time(hook, "Bash", chain).print("Hook, a chain of commands");
            time(hook, "Read", Map.of("file_path", repository + "/a.py")).print("Hook, a read");
            time(
                            hook,
                            "Write",
                            Map.of("file_path", repository + "/a.py", "content", "total += price(item)\n".repeat(500)))
                    .print("Hook, a 10 KB write");
            time(
                            hook,
                            "Write",
                            Map.of(
                                    "file_path",
                                    repository + "/a.py",
                                    "content",
                                    "total += price(item)\n".repeat(42_000)))
                    .print("Hook, a 900 KB write");
        }
    }

    private static Figures time(ProcessBuilder hook, String tool, Map<String, String> input) throws IOException {
        return Figures.time(CALLS, () -> {
            byte[] event = Wire.bytes(Map.of(
                    "hook_event_name",
                    "PreToolUse",
                    "session_id",
                    "bench",
                    "cwd",
                    hook.directory().toString(),
                    "tool_use_id",
                    UUID.randomUUID().toString(),
                    "tool_name",
                    tool,
                    "tool_input",
                    input));

            Process process = hook.start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(event);
            }
            String answer = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0 || !answer.isEmpty())
                throw new IOException("The hook did not pass the call: " + answer);
        });
    }
}
