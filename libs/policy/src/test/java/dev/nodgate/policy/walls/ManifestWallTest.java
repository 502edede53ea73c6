package dev.nodgate.policy.walls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nodgate.events.Bounds;
import dev.nodgate.events.Manifest;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.Calls;
import dev.nodgate.policy.PolicySet;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.call.BadInput;
import dev.nodgate.policy.call.Body;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestWallTest {
    private static final Manifest LIVE = manifest("coder", "/srv/repo", Scene.NOW.plusSeconds(1));
    private static final Scene SCENE = Scene.USUAL.with(walls -> walls.with(LIVE));

    private static Manifest manifest(String agent, String worktree, Instant expiresAt) {
        var paths = List.of("src/**", "docs/*.md", "CHANGELOG.md", "tests", "~/.cache/**");
        return new Manifest(
                UUID.randomUUID(), agent, new Bounds(worktree, paths, List.of("task-approved")), expiresAt, false);
    }

    private static List<String> paths(String json) {
        return WallInput.paths(new Body(Calls.json("{\"paths\":" + json.replace('\'', '"') + "}")), "/srv/repo");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            touch src/a/b.py CHANGELOG.md docs/a.md tests/a/b ~/.cache/a @ allow
            mkdir -p docs src/new && rm -rf src/old tests                @ allow
            sed -i s/a/b/ src/*.py docs/*.md > /dev/null                 @ allow
            mv docs/a.md docs/b.md && cat README.md && git commit -a     @ allow
            npx eslint --fix src --format stylish                        @ allow
            touch ~/.claude/plans/a.md                                   @ allow
            ruff format                                                  @ block
            cp README.md src                                             @ allow
            sed -i .bak -e s/a/b/ src/a.py                               @ allow
            touch README.md                                              @ block
            sed -i -e s/a/b/ .env                                        @ block
            touch src/../README.md                                       @ block
            touch srcs/a                                                 @ block
            touch SRC/a                                                  @ block
            touch docs/api/a.md                                          @ block
            rm -r docs                                                   @ block
            mv README.md src/                                            @ block
            echo a > /tmp/a                                              @ block
            mkdir other                                                  @ block
            sed -i s/a/b/ *.md                                           @ ask
            touch $FILE                                                  @ ask
            """)
    void aLiveManifestBlocksWritesOutsideItsPaths(String command, String verdict) {
        assertThat(SCENE.shell(command)).isEqualTo(verdict);
    }

    @Test
    void onceItHasEndedEveryWriteThereAsksUntilANewOne() {
        for (Scene ended : List.of(
                SCENE.with(walls -> walls.revoking(LIVE.id())),
                SCENE.with(walls -> walls.with(manifest("coder", "/srv/repo", Scene.NOW))))) {
            assertThat(List.of(ended.write("src/a"), ended.write("README.md"), ended.shell("cat README.md")))
                    .containsExactly("ask", "ask", "allow");
            assertThat(ended.with(walls -> walls.with(LIVE)).write("src/a")).isEqualTo("allow");
        }
    }

    @Test
    void itIsForOneAgentInOneWorktreeWhereverThatAgentStands() {
        Scene others = Scene.USUAL.with(walls -> walls.with(manifest("another", "/srv/repo", LIVE.expiresAt()))
                .with(manifest("coder", "/srv/repo2", LIVE.expiresAt())));

        assertThat(others.write("README.md")).isEqualTo("allow");
        assertThat(others.write("/srv/repo2/README.md")).isEqualTo("block");
    }

    @Test
    void onlyALiveManifestGivesScopes() {
        PolicySet policy = Calls.policies(
                "{name: p, tools: {deploy: {tier: auto, rules: [{name: r, when: \"!('task-approved' in scopes)\", tier: block}]}}}");
        var live = new Scene(new Rulebook(1, policy, SCENE.rulebook().walls()), "fix", "/srv/repo");

        assertThat(live.classify("deploy", Map.of()).tier()).isEqualTo(Tier.AUTO);
        assertThat(live.classify("deploy", Map.of()).dependsOnManifests()).isTrue();
        assertThat(live.classify("deploy", Map.of(), Map.of("worktree", "/srv/other"))
                        .tier())
                .isEqualTo(Tier.BLOCK);
        assertThat(live.with(walls -> walls.revoking(LIVE.id()))
                        .classify("deploy", Map.of())
                        .tier())
                .isEqualTo(Tier.BLOCK);
    }

    @Test
    void pathsAreBroughtToOneForm() {
        assertThat(paths("['./src/', ' docs//*.md ', '/srv/repo/lib/**', 'web/**.{ts,tsx}', 'a\\\\b', '/tmp/**', '']"))
                .containsExactlyInAnyOrder(
                        "src", "docs/*.md", "lib/**", "web/**/*.ts", "web/**/*.tsx", "a/b", "/tmp/**");
        for (String bad : List.of("[]", "['../x']", "['!src']", "['" + "{a,b}".repeat(30) + "']", "[1]")) {
            assertThatThrownBy(() -> paths(bad)).isInstanceOf(BadInput.class).hasMessageContaining("paths");
        }
    }
}
