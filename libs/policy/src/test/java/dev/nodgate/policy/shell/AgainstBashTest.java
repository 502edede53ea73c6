package dev.nodgate.policy.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.nodgate.policy.effects.Effects;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Target;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generates scripts, runs them in Bash in an empty directory, and compares the files made with those foreseen. */
class AgainstBashTest {
    private static final int SCRIPTS = 400;
    private static final List<String> NAMES = List.of(
            "N",
            "'N x'",
            "\"N\"y",
            "N\\ z",
            "d/N",
            "./d/../N",
            "N{1,2}",
            "$'N\\x41'",
            "\"$V\"N",
            "${V}N",
            "$(echo N)",
            "`echo N`",
            "N\\\nw",
            "N#c",
            "\"N'\"");
    private static final List<String> WRITES = List.of(
            "touch F",
            "echo a > F",
            ">F",
            "echo a 2>>F b",
            "cat <<'E' > F\n$(touch never)\nE\n:",
            "tee F </dev/null",
            "\\touch -- F",
            "echo 'touch never' >F # ; touch never\n:",
            "A=1 env B=2 touch F",
            "cp /dev/null F");
    private static final List<String> FORMS = List.of(
            "S; S",
            "S\nS",
            "S && S",
            "false || S",
            "S | S",
            "( S )",
            "{ S; }",
            "( cd d && S )",
            "if S; then S; fi",
            "if false; then :; elif S; then S; fi",
            "for V in p q; do S; done",
            "case a in b) ;; a|c) S;; esac",
            ": $( S )",
            ": \"$( S )\"",
            ": \"${U:-$( S )}\"",
            "cat <<D\n  $( S )\nD\n:",
            "V=r; S",
            "time { S; }",
            "until S; do break; done",
            "[[ -z $( S ) ]]",
            "cat <( S )",
            "bash -c Q",
            "eval Q",
            "echo Q | bash");

    private final Random random = new Random(1);
    private int files;

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String script(int depth) {
        if (depth == 0) return pick(WRITES).replace("F", pick(NAMES).replace("N", "f" + files++));
        return Pattern.compile("[SQ]").matcher(pick(FORMS)).replaceAll(slot -> {
            String inner = script(random.nextInt(depth));
            return Matcher.quoteReplacement(slot.group().equals("Q") ? ShellWords.quote(inner) : inner);
        });
    }

    @Test
    void everyFileThatBashWritesIsForeseenAndNoMentionCounts(@TempDir Path scratch) throws Exception {
        int clear = 0;
        for (int i = 0; i < SCRIPTS; i++) {
            Path directory = scratch.toRealPath().resolve(String.valueOf(i));
            Files.createDirectories(directory.resolve("d/d/d/d"));
            String script = "V=v; " + script(3);
            new ProcessBuilder("bash", "-c", script)
                    .directory(directory.toFile())
                    .redirectInput(new File("/dev/null"))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .waitFor();
            var effects = new Effects(Site.at(directory.toString()));
            ShellReader.read(script, effects);
            if (effects.unclear() != null) continue;
            clear++;

            List<String> foreseen = effects.targets().stream()
                    .filter(target -> target.use().mayChange())
                    .map(Target::path)
                    .toList();
            try (Stream<Path> written = Files.walk(directory)) {
                assertThat(written.filter(Files::isRegularFile).map(Path::toString))
                        .as(script)
                        .allMatch(file -> foreseen.stream().anyMatch(pattern -> PathPattern.covers(pattern, file)));
            }
            assertThat(foreseen).as(script).noneMatch(path -> path.endsWith("never"));
        }

        assertThat(clear).isGreaterThan(SCRIPTS * 9 / 10);
    }

    @Test
    void noTextMakesItFail() {
        List<String> pieces = Splitter.on(' ')
                .splitToList(
                        "git push checkout rm cp ln tar sed find xargs env bash -c -i -- -exec -name {} ; | & ( ) { } [ ]] $ ${ $(( ' \" ` \\ < << > \n * ** .. / ~ = , a if for case in do python -m patch curl");
        for (int i = 0; i < 50_000; i++) {
            var text = new StringBuilder();
            for (int n = random.nextInt(9); n >= 0; n--)
                text.append(pick(pieces)).append(random.nextInt(4) == 0 ? "" : " ");
            var effects = new Effects(Site.at("/srv/repo"));
            Assertions.assertThatCode(() -> ShellReader.read(text.toString(), effects))
                    .as("%s", text)
                    .doesNotThrowAnyException();
        }
    }
}
