package dev.nodgate.policy.shell;

import static dev.nodgate.policy.shell.Arguments.FULL_NAMES;

import java.util.List;
import java.util.Optional;

/**
 * Package managers that run a command. Each has its own list of options that take a value, since one's {@code -n} or
 * {@code -p} takes a value where another's is followed by the command.
 */
final class Runners {
    private static final String UV = FULL_NAMES
            + "-b -c -C -f -i -p -P -w --allow-insecure-host --build-constraints --cache-dir --color --config-file "
            + "--config-setting --config-settings-package --constraints --default-index --directory --env-file "
            + "--exclude-newer --exclude-newer-package --extra --extra-index-url --find-links --fork-strategy --from "
            + "--group --index --index-strategy --index-url --keyring-provider --link-mode --no-binary-package "
            + "--no-build-isolation-package --no-build-package --no-extra --no-group --only-group --overrides "
            + "--package --prerelease --project --python --python-platform --python-preference --refresh-package "
            + "--reinstall-package --resolution --upgrade-package --with --with-editable --with-requirements";
    private static final String NPM = "-c -C -w --allow-scripts --cache --call --loglevel --no! --node-options "
            + "--package --prefix --registry --script-shell --userconfig --workspace";
    private static final String PNPM = FULL_NAMES
            + "-C -F --allow-build --dir --filter --filter-prod --loglevel --package --reporter --resume-from "
            + "--workspace-concurrency";

    private Runners() {}

    static void addTo(Programs.Registry programs) {
        add(programs, "uv", "run|tool run", UV, "--directory");
        add(programs, "uvx", "", UV, "--directory");
        add(programs, "poetry", "run", "-C -P --directory --project", "-C", "--directory");
        add(programs, "pipenv", "run", FULL_NAMES + "--python --pypi-mirror");
        add(programs, "pipx", "run", "-i --index-url --pip-args --python --spec --with");
        add(programs, "pdm", "run", "-c -k -p --config --project --skip --venv");
        add(programs, "hatch", "run", FULL_NAMES + "-e -p --cache-dir --config --data-dir --env --project");
        add(programs, "conda", "run", "-n -p --cwd --name --prefix", "--cwd");
        add(programs, "npm", "exec|x", NPM);
        add(programs, "npx", "", NPM + " -p --shell");
        add(programs, "pnpm", "exec|dlx", PNPM, "-C", "--dir");
        add(programs, "pnpx", "", PNPM, "-C", "--dir");
        add(programs, "yarn", "exec|dlx", FULL_NAMES + "-p --cwd --package", "--cwd");
        add(programs, "bunx", "", FULL_NAMES + "-p --package");
        add(programs, "bundle", "exec", "-r --gemfile --retry");
    }

    /**
     * @param subcommands a pattern for those that run a command; empty if the program has none and always does
     * @param directoryOptions those that say where the command runs
     */
    private static void add(
            Programs.Registry programs, String name, String subcommands, String valued, String... directoryOptions) {
        programs.add(name, call -> {
            Arguments own = Arguments.leading(call.words, valued);
            int subcommandWords = subcommands.isEmpty() ? 0 : own.operand(0).equals("tool") ? 2 : 1;
            String subcommand = String.join(
                    " ", own.operands().stream().limit(subcommandWords).toList());
            boolean runsItsTools = name.equals("yarn") || name.equals("pnpm");
            if (subcommand.matches(subcommands))
                run(call, own, Arguments.leading(own.operandsFrom(subcommandWords), valued), directoryOptions);
            else if (runsItsTools && Formatters.isOne(subcommand))
                run(call, own, Arguments.leading(own.operands(), valued), directoryOptions);
            else if (subcommand.startsWith("shell.")) call.print("");
            else Readers.mentions(call);
        });
    }

    /** Options may come both before and after the subcommand. */
    private static void run(Invocation call, Arguments before, Arguments after, String... directoryOptions) {
        Invocation moved = call.in(value(before, after, directoryOptions).orElse("."));
        List<String> command = after.operands();
        Optional<String> script = switch (call.program) {
            case "npm", "npx" -> value(before, after, "-c", "--call");
            case "pnpm", "pnpx" -> value(before, after, "-c", "--shell-mode").map(flag -> String.join(" ", command));
            default -> Optional.empty();
        };
        call.print(script.isPresent() ? moved.launchShell(script.get()) : moved.launch(command));
    }

    private static Optional<String> value(Arguments before, Arguments after, String... names) {
        return after.value(names).or(() -> before.value(names));
    }
}
