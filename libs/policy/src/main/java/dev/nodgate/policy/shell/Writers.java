package dev.nodgate.policy.shell;

import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Trait;
import dev.nodgate.policy.effects.Use;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Programs that make, change or remove the files that they are given. */
final class Writers {
    private Writers() {}

    static void addTo(Programs.Registry programs) {
        programs.add("rm trash trash-put rimraf", call -> {
            Arguments arguments = call.arguments("");
            boolean tree = !call.program.equals("rm") || arguments.has("-r", "-R", "--recursive");
            call.touch(tree ? Use.DELETE_TREE : Use.DELETE, arguments.operands());
        });
        programs.add("unlink rmdir", operands(Use.DELETE, ""));
        programs.add(
                "shred truncate wipefs mkfs mkfs.ext4 mkfs.xfs mkfs.btrfs mkfs.vfat",
                operands(Use.DELETE, "-n -s -r -t --size --reference"));
        programs.add(
                "touch mkfifo sponge dos2unix unix2dos fallocate",
                operands(Use.WRITE, "-d -r -t -l --date --reference"));
        programs.add("mkdir", operands(Use.MAKE_DIRECTORY, "-m --mode"));
        programs.add("tee", call -> {
            call.touch(Use.WRITE, call.arguments("").operands());
            call.print(call.input);
            if (!Values.isKnown(call.input) && call.effects().traits().contains(Trait.DOWNLOAD)) call.markAsDownload();
            call.arguments("").operands().forEach(file -> call.fills(file, call.input));
        });
        programs.add("chmod chown chgrp chattr", Writers::permissions);
        programs.add(
                "dd",
                call -> call.words.forEach(word -> {
                    if (word.startsWith("if=")) call.touch(Use.READ, word.substring(3));
                    if (word.startsWith("of=")) call.touch(Use.DELETE, word.substring(3));
                }));
        programs.add("sort", call -> {
            Arguments arguments = call.arguments("-o -k -t -S -T --output");
            call.touch(Use.WRITE, arguments.values("-o", "--output"));
            Readers.filter(call, arguments.operands());
        });
        programs.add("uniq", call -> {
            Arguments arguments = call.arguments("-f -s -w");
            call.touch(Use.WRITE, arguments.operand(1));
            Readers.filter(call, arguments.operands());
        });
        programs.add("split", call -> {
            Arguments arguments = call.arguments("-a -b -C -l -n");
            call.touch(Use.READ, arguments.operand(0));
            call.touch(Use.WRITE, arguments.operand(1) + "x*");
        });
        programs.add("mktemp", Writers::temporary);
        programs.add("curl", Writers::curl);
        programs.add("wget", Writers::wget);
        programs.add("gzip gunzip bzip2 bunzip2 xz unxz zstd", call -> {
            Arguments arguments = call.arguments("-S -o");
            boolean onlyReads = arguments.has("-c", "-l", "-t", "--stdout", "--list", "--test");
            call.touch(onlyReads ? Use.READ : arguments.has("-r") ? Use.WRITE_TREE : Use.WRITE, arguments.operands());
            call.touch(Use.WRITE, arguments.values("-o"));
        });
    }

    private static Consumer<Invocation> operands(Use use, String valued) {
        return call -> call.touch(use, call.arguments(valued).operands());
    }

    private static void permissions(Invocation call) {
        Arguments arguments = call.arguments("--reference");
        // A mode such as -x reads as an option.
        boolean modeIsOption = arguments.has("--reference", "-r", "-w", "-x", "-i");
        call.touch(
                arguments.has("-R", "--recursive") ? Use.WRITE_TREE : Use.WRITE,
                arguments.operandsFrom(modeIsOption ? 0 : 1));
    }

    private static void temporary(Invocation call) {
        Arguments arguments = call.arguments("-p");
        Optional<String> directory = arguments.value("-p", "--tmpdir").filter(given -> !given.isEmpty());
        String template = arguments.operand(0);
        boolean inTmp = template.isEmpty() || arguments.has("-t", "--tmpdir");
        String made = directory.map(given -> given + "/").orElse(inTmp ? "/tmp/" : "")
                + (template.isEmpty() ? "tmp.XXXXXX" : template);
        call.touch(Use.WRITE, made);
        call.print(made);
    }

    private static void curl(Invocation call) {
        call.markAsDownload();
        Arguments arguments = call.arguments(
                "-o -D -c -d -F -H -X -u -A -b -e -T -K -m -w -x --output --output-dir --dump-header --cookie --cookie-jar "
                        + "--head! --header --request --data");
        String directory = arguments.value("--output-dir").orElse(".");
        for (String file : arguments.values("-o", "--output")) {
            if (!file.equals("-")) call.touch(Use.WRITE, directory.equals(".") ? file : directory + "/" + file);
        }
        call.touch(Use.WRITE, arguments.values("-D", "-c", "--dump-header", "--cookie-jar"));
        if (arguments.has("-O", "--remote-name", "--remote-name-all"))
            saveByName(call, directory, arguments.operands());
        for (String word : call.words) {
            if (word.startsWith("file://")) call.touch(Use.READ, word.substring("file://".length()));
        }
        Readers.mentions(call);
    }

    private static void wget(Invocation call) {
        call.markAsDownload();
        Arguments arguments =
                call.arguments("-O -P -o -a -T -t -U --output-document --directory-prefix --output-file --header");
        call.touch(Use.WRITE, arguments.values("-O", "-o", "-a", "--output-document", "--output-file"));
        if (!arguments.has("-O", "--output-document", "--spider")) {
            saveByName(call, arguments.value("-P", "--directory-prefix").orElse("."), arguments.operands());
        }
        Readers.mentions(call);
    }

    private static void saveByName(Invocation call, String directory, List<String> urls) {
        for (String url : urls) {
            if (url.contains("/") || !Values.isKnown(url))
                call.touch(Use.WRITE, directory + "/" + Site.nameOf(url).replace('?', '_'));
        }
    }
}
