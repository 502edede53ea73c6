package dev.nodgate.policy.shell;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.nodgate.policy.effects.Branches;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Use;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Follows git: which branch is checked out, what is pushed, and which files a subcommand names. */
final class Git {
    private static final String GLOBAL_VALUED = "-C -c --git-dir --work-tree --namespace --config-env --exec-path";
    private static final Pattern CHANGES_MEANING =
            Pattern.compile("(?i)(alias\\.|push\\.default|remote\\..*\\.(push|mirror)|include).*");

    /** Has the subcommand as its program. */
    private final Invocation call;

    private final boolean isOwnRepository;

    private Git(Invocation call, boolean isOwnRepository) {
        this.call = call;
        this.isOwnRepository = isOwnRepository;
    }

    static void follow(Invocation git) {
        Arguments global = Arguments.leading(git.words, GLOBAL_VALUED);
        Programs.note(git, global.operands());
        if (global.operands().isEmpty()) return;
        Invocation moved = git;
        for (String directory : Iterables.concat(global.values("-C"), global.values("--work-tree")))
            moved = moved.in(directory);
        if (!Values.isKnown(global.operand(0))) git.effects().markUnclear("its text does not say what git is to do");
        if (global.values("-c", "--config-env").stream()
                .anyMatch(setting -> CHANGES_MEANING.matcher(setting).matches())) {
            git.effects().markUnclear("it changes what git's commands mean");
        }
        Site site = git.effects().site();
        boolean isOwn = Site.contains(requireNonNullElse(site.worktree(), site.cwd()), moved.scope.cwd)
                && !global.has("--git-dir")
                && !git.environment.containsKey("GIT_DIR")
                && git.scope.get("GIT_DIR") == null;
        var call = new Invocation(git.reader, global.operands(), moved.scope, git.environment, git.input);
        new Git(call, isOwn).followSubcommand();
        git.print(call.output());
    }

    static void followGitHub(Invocation call) {
        if (call.arguments("-R --repo").operand(1).matches("checkout|clone|merge"))
            call.reader.checkOut(Checkout.of(null));
        Readers.mentions(call, call.arguments("-b -t --body --title").operands());
    }

    private void followSubcommand() {
        Arguments plain = call.arguments("");
        switch (call.program) {
            case "push", "send-pack" -> branches().forEach(branch -> Pushes.follow(call, branch));
            case "subtree" -> {
                Arguments arguments = call.arguments("-P --prefix");
                if (arguments.operand(0).equals("push"))
                    branches().forEach(branch -> Pushes.refspec(call, arguments.operand(2), branch));
                else call.touch(Use.WRITE_TREE, arguments.values("-P", "--prefix"));
            }
            case "checkout" -> checkout();
            case "switch" -> {
                Arguments arguments = call.arguments("-c -C --create --force! --force-create --orphan");
                followSwitch(arguments, arguments.value("-c", "-C", "--create", "--force-create", "--orphan"));
            }
            case "branch" -> {
                boolean renamesCurrent =
                        plain.operands().size() == 1 || branches().contains(plain.operand(0));
                if (plain.has("-m", "-M", "--move") && renamesCurrent)
                    switchTo(plain.operand(plain.operands().size() == 1 ? 0 : 1));
                if (plain.has("--show-current")) printBranch();
            }
            case "rebase" -> {
                Arguments arguments = call.arguments("-x -s -X --exec --onto");
                arguments.values("-x", "--exec").forEach(call::launchShell);
                if (arguments.operands().size() > 1) switchTo(arguments.operand(1));
            }
            case "symbolic-ref" -> {
                if (plain.operands().size() > 1) switchTo(Branches.ANY);
                else if (plain.operand(0).equals("HEAD")) printBranch();
            }
            case "rev-parse" -> {
                String worktree = call.effects().site().worktree();
                if (call.words.equals(List.of("--abbrev-ref", "HEAD"))) printBranch();
                if (call.words.equals(List.of("--show-toplevel")) && isOwnRepository && worktree != null)
                    call.print(worktree);
            }
            case "clone", "init" -> {
                Arguments arguments = call.arguments("-b -o -c --branch --depth --origin");
                String named = arguments.operand(call.program.equals("clone") ? 1 : 0);
                newRepository(
                        named.isEmpty() && call.program.equals("clone")
                                ? Site.nameOf(arguments.operand(0)).replace(".git", "")
                                : named);
            }
            case "worktree" -> {
                Arguments arguments = call.arguments("-b -B");
                if (arguments.operand(0).equals("add")) newRepository(arguments.operand(1));
                if (arguments.operand(0).equals("remove") && arguments.has("-f", "--force"))
                    call.touch(Use.DELETE_TREE, arguments.operand(1));
            }
            case "config" -> {
                if (plain.operands().size() > 1
                        && plain.operands().stream()
                                .anyMatch(word -> CHANGES_MEANING.matcher(word).matches())) {
                    call.effects().markUnclear("it changes what git's commands mean");
                }
                call.touch(
                        plain.operands().size() > 2 ? Use.WRITE : Use.READ,
                        call.arguments("-f --file").values("-f", "--file"));
            }
            case "submodule", "bisect" -> {
                Arguments arguments = Arguments.leading(call.words, "");
                List<String> command =
                        Arguments.leading(arguments.operandsFrom(1), "").operands();
                if (arguments.operand(0).equals("add"))
                    call.touch(Use.WRITE_TREE, call.arguments("-b --name").operand(2));
                if (arguments.operand(0).equals("run")) call.launch(command);
                if (arguments.operand(0).equals("foreach"))
                    call.in(Site.ANYWHERE).launchShell(String.join(" ", command));
            }
            default -> followFileCommand(plain);
        }
    }

    private void followFileCommand(Arguments plain) {
        switch (call.program) {
            case "rm" -> {
                // From the index alone, a file is still gone at the next commit; "git rm -r --cached ." only starts the
                // index afresh.
                boolean afresh = plain.has("--cached") && plain.operands().equals(List.of("."));
                if (!afresh && !plain.has("-n", "--dry-run"))
                    touchPathspecs(plain.has("-r") ? Use.DELETE_TREE : Use.DELETE, plain.operands());
            }
            case "mv" -> Copiers.move(call);
            case "restore" -> {
                Arguments arguments = call.arguments("-s --source");
                if (!arguments.has("-S", "--staged") || arguments.has("-W", "--worktree"))
                    restore(arguments.has("-s", "--source"), arguments.operands());
            }
            case "clean" -> {
                List<String> paths = call.arguments("-e --exclude").operands();
                if (!plain.has("-n", "--dry-run")) touchPathspecs(Use.DELETE, paths.isEmpty() ? List.of(".") : paths);
            }
            case "reset" -> {
                if (plain.has("--hard") && !isOwnRepository) call.touch(Use.DELETE, ".");
            }
            case "stash" -> stash();
            case "grep" -> call.print(call.launch(Lists.asList("rg", call.words.toArray(String[]::new))));
            case "apply", "am" -> {
                Arguments arguments = call.arguments("-p --directory");
                if (arguments.has("--check", "--stat", "--numstat", "--abort", "--continue", "--skip")
                        && !arguments.has("--apply")) return;
                boolean fromInput =
                        arguments.operands().isEmpty() || arguments.operand(0).equals("-");
                Editors.diff(
                        call.in(arguments.value("--directory").orElse(".")),
                        fromInput
                                ? call.input
                                : arguments.operands().stream()
                                        .map(call::contentOf)
                                        .collect(joining("\n")),
                        arguments.value("-p").orElse("1"));
            }
            case "diff", "log", "show", "archive", "format-patch" -> {
                boolean hasShortOption = call.program.equals("archive") || call.program.equals("format-patch");
                Arguments arguments = call.arguments(hasShortOption ? "-o --output --output-directory" : "--output");
                call.touch(Use.WRITE, arguments.values("-o", "--output", "--output-directory"));
                if (arguments.has("--no-index")) call.touch(Use.READ_TREE, arguments.operands());
            }
            case "ls-files" -> {
                if (plain.operands().size() == 1 && !plain.operand(0).startsWith(":"))
                    call.print(
                            plain.operand(0).contains("*")
                                    ? "./" + plain.operand(0).replace("*", "**")
                                    : plain.operand(0) + "/**");
            }
            default -> {}
        }
    }

    /** Only {@code push} takes paths, and it is implied where an option comes first. */
    private void stash() {
        Arguments arguments = call.arguments("-m --message --pathspec-from-file");
        String first = call.words.isEmpty() ? "" : call.words.get(0);
        if (first.startsWith("-")) touchPathspecs(Use.WRITE, arguments.operands());
        else if (first.equals("push") || !Values.isKnown(first)) touchPathspecs(Use.WRITE, arguments.operandsFrom(1));
    }

    private void checkout() {
        Arguments arguments = call.arguments("-b -B --orphan");
        List<String> operands = arguments.operands();
        Optional<String> created = arguments.value("-b", "-B", "--orphan");
        String first = arguments.operand(0);
        boolean firstIsPath = arguments.has("-p", "--patch", "--ours", "--theirs")
                || (!call.reader.checkout().isSurelyABranch(first)
                        && (first.matches("[./~].*|.*/") || PathPattern.looksLikeAFile(first)));
        int paths = arguments.operandsBeforeDashes().orElse(firstIsPath ? 0 : 1);
        boolean mayBePath = paths == 1
                && created.isEmpty()
                && arguments.operandsBeforeDashes().isEmpty()
                && !arguments.has("-t", "--track")
                && !call.reader.checkout().isSurelyABranch(first);
        if (mayBePath && Values.isKnown(first) && !first.equals("HEAD")) call.touch(Use.PERHAPS_WRITE, first);
        if (created.isEmpty() && operands.size() > paths) {
            restore(paths > 0 && !first.equals("HEAD"), arguments.operandsFrom(paths));
            return;
        }
        Checkout before = call.reader.checkout();
        followSwitch(arguments, created);
        if (mayBePath)
            call.reader.checkOut(before.on(call.reader.checkout().or(before).current()));
    }

    /** A later command may be in it, and its branch is not known. */
    private void newRepository(String directory) {
        call.touch(Use.WRITE_TREE, directory.equals(".") ? "" : directory);
        Site site = call.effects().site();
        if (Site.contains(requireNonNullElse(site.worktree(), site.cwd()), call.resolve(directory)))
            call.reader.checkOut(Checkout.of(null));
    }

    /** Going back to what is committed is no edit of each file below a directory; taking another commit's files is. */
    private void restore(boolean fromAnotherCommit, List<String> pathspecs) {
        touchPathspecs(fromAnotherCommit ? Use.WRITE_TREE : isOwnRepository ? Use.WRITE : Use.DELETE, pathspecs);
    }

    /** To git, a wildcard matches slashes too, and a colon starts a pattern of its own kind. */
    private void touchPathspecs(Use use, List<String> pathspecs) {
        if (call.arguments("").has("--pathspec-from-file")) call.touch(use, Values.UNKNOWN);
        for (String pathspec : pathspecs) {
            call.touch(use, pathspec.startsWith(":") ? Values.UNKNOWN : pathspec.replaceAll("\\*+", "**"));
        }
    }

    private void followSwitch(Arguments arguments, Optional<String> created) {
        String name = arguments.operand(0);
        if (created.isPresent()) switchTo(created.get());
        else if (arguments.has("-t", "--track")) switchTo(name.substring(name.indexOf('/') + 1));
        else if (!name.isEmpty() && !name.equals("HEAD")) switchTo(name);
    }

    private void switchTo(String name) {
        if (isOwnRepository) call.reader.checkOut(call.reader.checkout().switchedTo(Values.asPattern(name)));
        // A directory that is unknown may be this repository after all.
        else if (PathPattern.hasWildcard(call.scope.cwd)
                || Site.contains(call.effects().site().cwd(), call.scope.cwd)) call.reader.checkOut(Checkout.of(null));
    }

    private void printBranch() {
        if (branches().size() == 1 && !branches().contains(Branches.ANY))
            call.print(branches().iterator().next());
    }

    private Set<String> branches() {
        return isOwnRepository ? call.reader.checkout().current() : Set.of(Branches.ANY);
    }
}
