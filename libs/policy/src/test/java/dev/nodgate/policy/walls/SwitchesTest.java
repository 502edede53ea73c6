package dev.nodgate.policy.walls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.nodgate.events.Switch;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.Classification;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SwitchesTest {
    private static final Scene SCENE = Scene.USUAL;

    record Case(String id, String tool, Map<String, String> params, String cwd, String branch, String expect) {}

    private static List<String> lines(String resource) throws IOException {
        return Resources.readLines(Resources.getResource(resource), UTF_8);
    }

    @Test
    void everyLabelledCallGetsItsVerdict() throws IOException {
        assertThat(lines("switch-cases.jsonl")).hasSize(60).allSatisfy(line -> {
            Case call = Wire.read(line.getBytes(UTF_8), Case.class);
            assertThat(Scene.verdict(SCENE.at(call.branch(), call.cwd()).classify(call.tool(), call.params())))
                    .isEqualTo(call.expect());
        });
    }

    @Test
    void everyLabelledCommandGetsItsVerdict() throws IOException {
        var wrong = new ArrayList<String>();
        String heading = "";
        for (String line : lines("commands.txt")) {
            if (line.startsWith("== ")) heading = line.substring(3);
            if (line.isBlank() || line.startsWith("# ") || line.startsWith("== ")) continue;
            String command = line.replace('⏎', '\n').replace("§", "engineering-standards");
            Classification got = SCENE.at(heading.endsWith("on main") ? "main" : "fix", "/srv/repo")
                    .classify("shell", Map.of("command", command));
            if (!heading.startsWith(Scene.verdict(got))) wrong.add(line + " is not " + heading + ": " + got.advice());
        }

        assertThat(heading).isEqualTo("block");
        assertThat(wrong).isEmpty();
    }

    @Test
    void aSwitchThatIsOffStopsNothingButNodgateStaysProtected() {
        Scene off = SCENE;
        for (Switch key : Switch.values())
            off = off.with(walls ->
                    walls.with(new Switch.State(key, false, key.initially().names())));

        assertThat(off.shell("docker build . && git push origin main && rm -r engineering-standards"))
                .isEqualTo("allow");
        assertThat(off.write(".claude/settings.json")).isEqualTo("block");
        assertThat(Scene.verdict(off.classify("file.write", Map.of("path", "a.txt"), Map.of())))
                .isEqualTo("allow");
        assertThat(Scene.verdict(off.classify("files.read", Map.of("path", "/var/lib/ng/secrets.env"))))
                .isEqualTo("block");
    }

    @Test
    void branchesAndFoldersAreSettings() {
        Scene scene = SCENE.with(
                walls -> walls.with(new Switch.State(Switch.APPROVE_PUSH_TO_MAIN, true, List.of("trunk", "release/*")))
                        .with(new Switch.State(Switch.PROTECT_ENGINEERING_STANDARDS, true, List.of("docs/règles"))));

        assertThat(Stream.of("main", "trunk", "release/2").map(branch -> scene.shell("git push origin " + branch)))
                .containsExactly("allow", "ask", "ask");
        assertThat(scene.write("docs/re\u0300gles/a.md")).isEqualTo("block");
        assertThat(scene.shell("rm -r docs")).isEqualTo("block");
        assertThat(scene.write("engineering-standards/a.md")).isEqualTo("allow");
    }

    @Test
    void aCallAsksWhereASwitchNeedsWhatItDoesNotGive() {
        assertThat(Stream.of("touch a", "git push", "ls", "git push origin fix")
                        .map(command -> Scene.verdict(SCENE.classify("shell", Map.of("command", command), Map.of()))))
                .containsExactly("ask", "ask", "allow", "allow");
        assertThat(Scene.verdict(SCENE.classify("shell", Map.of("command", List.of("ls")))))
                .isEqualTo("ask");
        assertThat(Scene.verdict(SCENE.classify("file.write", Map.of()))).isEqualTo("ask");
    }

    @Test
    void theWallsFollowAnAgentThroughLinksAndIntoOtherRepositories() {
        BiFunction<String, Map<String, String>, String> write =
                (path, context) -> Scene.verdict(SCENE.classify("file.write", Map.of("path", path), context));

        assertThat(write.apply(
                        "/srv/repo/engineering-standards/a", Map.of("worktree", "/tmp/x", "project", "/srv/repo")))
                .isEqualTo("block");
        assertThat(write.apply(
                        "/tmp/r/engineering-standards/a",
                        Map.of("worktree", "/private/tmp/r", "cwd", "/private/tmp/r/src", "cwd_alias", "/tmp/r/src")))
                .isEqualTo("block");
        assertThat(write.apply("~/repo/engineering-standards/a", Map.of("worktree", "/home/dev/repo/")))
                .isEqualTo("block");
        assertThat(write.apply("C:\\repo\\engineering-standards\\a", Map.of("worktree", "C:\\repo")))
                .isEqualTo("block");
    }

    @Test
    void carriageReturnsAreReadBothWays() {
        assertThat(SCENE.shell("git status\r\ngit push origin main\r\n")).isEqualTo("ask");
        assertThat(SCENE.shell("echo a\r#; rm -r engineering-standards")).isEqualTo("block");
        assertThat(SCENE.shell("echo a \\\r\nrm -r engineering-standards")).isEqualTo("block");
    }

    @Test
    void whatIsTooLargeToFollowAsksAndALongFileDoesNot() {
        assertThat(List.of(
                        "a|".repeat(400_000) + "a",
                        "$(".repeat(100_000),
                        "echo " + "{a,b}".repeat(100),
                        "a=xx;" + "a=$a$a;".repeat(100),
                        "f() { f; f; }; f",
                        "cd a;".repeat(3000),
                        "touch " + "a/".repeat(400) + "{a,b}".repeat(11),
                        "while a; do ".repeat(30) + "b" + "; done".repeat(30)))
                .allSatisfy(command -> assertThat(SCENE.shell(command)).isEqualTo("ask"));
        assertThat(SCENE.shell("cat > a.sh <<'EOF'\n" + "x=$(a | b) && \"c\n".repeat(50_000) + "EOF"))
                .isEqualTo("allow");
    }
}
