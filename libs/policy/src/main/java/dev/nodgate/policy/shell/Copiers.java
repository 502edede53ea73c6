package dev.nodgate.policy.shell;

import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Programs that take files from one place to another. */
final class Copiers {
    private static final Pattern REMOTE = Pattern.compile("[^/]+:.*");

    private static final String VALUED = "-t -S --target-directory --suffix";

    private Copiers() {}

    static void addTo(Programs.Registry programs) {
        programs.add("cp ditto", call -> {
            Arguments arguments = call.arguments(VALUED);
            boolean tree = arguments.has("-r", "-R", "-a", "--recursive", "--archive");
            copy(
                    call,
                    arguments,
                    arguments.has("-l", "-s", "--link", "--symbolic-link")
                            ? Use.PERHAPS_WRITE
                            : tree ? Use.READ_TREE : Use.READ);
        });
        programs.add("mv", Copiers::move);
        programs.add("install", call -> {
            Arguments arguments = call.arguments(VALUED + " -m -o -g --mode --owner --group");
            if (arguments.has("-d", "--directory")) call.touch(Use.MAKE_DIRECTORY, arguments.operands());
            else copy(call, arguments, Use.READ);
        });
        programs.add("ln link", Copiers::link);
        programs.add("rsync scp", Copiers::remoteCopy);
        programs.add("tar gtar bsdtar", Copiers::tar);
        programs.add("unzip", call -> {
            Arguments arguments = call.arguments("-d -P -x");
            call.touch(Use.READ, arguments.operand(0));
            if (!arguments.has("-l", "-p", "-t", "-v", "-Z"))
                extract(call.in(arguments.value("-d").orElse(".")), arguments.operandsFrom(1));
        });
        programs.add("zip", call -> {
            Arguments arguments = call.arguments("-P -x -i");
            call.touch(Use.WRITE, arguments.operand(0));
            call.touch(arguments.has("-m") ? Use.DELETE_TREE : Use.READ_TREE, arguments.operandsFrom(1));
        });
    }

    static void move(Invocation call) {
        copy(call, call.arguments(VALUED), Use.DELETE_TREE);
    }

    private static void copy(Invocation call, Arguments arguments, Use sourceUse) {
        List<String> operands = arguments.operands();
        Optional<String> directory = arguments.value("-t", "--target-directory");
        if (operands.isEmpty()) return;
        List<String> sources = directory.isPresent() ? operands : operands.subList(0, operands.size() - 1);
        String destination = directory.orElse(operands.get(operands.size() - 1));
        call.touch(sourceUse, sources);
        if (arguments.has("-T", "--no-target-directory")) call.touch(Use.WRITE_TREE, destination);
        else if (arguments.has("--parents"))
            sources.forEach(source -> call.touch(Use.WRITE_TREE, destination + "/" + source));
        else place(call, sources, destination, directory.isPresent(), sourceUse.isTree() ? Use.WRITE_TREE : Use.WRITE);
    }

    /** Where the text does not show whether the destination is a directory, it is read both ways. */
    private static void place(
            Invocation call, List<String> sources, String destination, boolean saidToBeDirectory, Use use) {
        String resolved = call.resolve(destination);
        Site site = call.effects().site();
        boolean isDirectory = saidToBeDirectory
                || sources.size() > 1
                || destination.endsWith("/")
                || resolved.equals(call.resolve("~"))
                || resolved.equals("/tmp")
                || Site.contains(resolved, call.scope.cwd)
                || site.roots().contains(resolved);
        if (!isDirectory) call.touch(use, destination);
        for (String source : sources) {
            String inside = destination + "/" + Site.nameOf(source);
            if (isDirectory && PathPattern.hasWildcard(Site.nameOf(source))) {
                // The wildcard matches the source's names, which need not be among the destination's.
                call.touch(Use.WRITE, inside);
                if (use.isTree()) call.touch(Use.PERHAPS_WRITE, inside);
            } else if (isDirectory) call.touch(use, inside);
            else if (!PathPattern.looksLikeAFile(destination)) call.touch(Use.PERHAPS_WRITE, inside);
        }
    }

    /** A link is a second way to write its target. A symbolic link's target is read from the link's directory. */
    private static void link(Invocation call) {
        Arguments arguments = call.arguments(VALUED);
        if (arguments.operands().size() == 1 && !arguments.has("-t", "--target-directory")) {
            call.touch(Use.PERHAPS_WRITE, arguments.operand(0));
            call.touch(Use.WRITE, Site.nameOf(arguments.operand(0)));
            return;
        }
        copy(call, arguments, Use.PERHAPS_WRITE);
        if (arguments.has("-s", "--symbolic")
                && arguments.operands().size() == 2
                && Values.isKnown(arguments.operand(1))) {
            call.in(arguments.operand(1) + "/..").touch(Use.PERHAPS_WRITE, arguments.operand(0));
        }
    }

    private static void remoteCopy(Invocation call) {
        boolean isRsync = call.program.equals("rsync");
        Arguments arguments = call.arguments(
                isRsync
                        ? "-e -f --rsh --exclude --include --filter --exclude-from --files-from --chmod --chown --bwlimit --timeout"
                        : "-i -o -P -F -J");
        List<String> operands = arguments.operands();
        if (operands.size() < 2) return;
        List<String> sources = operands.subList(0, operands.size() - 1);
        String destination = operands.get(operands.size() - 1);
        Use sourceUse = arguments.has("--remove-source-files") ? Use.DELETE_TREE : Use.READ_TREE;
        sources.stream()
                .filter(source -> !REMOTE.matcher(source).matches())
                .forEach(source -> call.touch(sourceUse, source));
        if (REMOTE.matcher(destination).matches() || (isRsync && arguments.has("-n", "--dry-run"))) return;
        // To rsync, a trailing slash means the directory's contents.
        List<String> names = sources.stream()
                .map(source -> isRsync && source.endsWith("/") ? "." : source.substring(source.indexOf(':') + 1))
                .toList();
        boolean deletes = call.words.stream().anyMatch(word -> word.startsWith("--del"));
        place(call, names, destination, false, deletes ? Use.DELETE_TREE : Use.WRITE_TREE);
    }

    private static void tar(Invocation call) {
        var words = new ArrayList<>(call.words);
        // In the old style, the first word is options with no dash, and their values follow it.
        if (!words.isEmpty() && words.get(0).matches("[A-Za-z]{1,16}")) {
            int at = 0;
            for (char option : words.remove(0).toCharArray()) {
                words.add(Math.min(at, words.size()), "-" + option);
                at += "fCTX".indexOf(option) < 0 ? 1 : 2;
            }
        }
        Arguments arguments = Arguments.of(words, "-f -C -T -X --file --directory --exclude --strip-components");
        Invocation moved = call.in(arguments.value("-C", "--directory").orElse("."));
        boolean packs = arguments.has("-c", "-r", "-u", "--create", "--append", "--update");
        call.touch(packs ? Use.WRITE : Use.READ, arguments.values("-f", "--file"));
        if (packs) moved.touch(arguments.has("--remove-files") ? Use.DELETE_TREE : Use.READ_TREE, arguments.operands());
        else if (arguments.has("-x", "--extract", "--get") && !arguments.has("-O", "--to-stdout"))
            extract(moved, arguments.operands());
    }

    private static void extract(Invocation call, List<String> members) {
        call.touch(Use.WRITE_TREE, members.isEmpty() ? List.of(".") : members);
    }
}
