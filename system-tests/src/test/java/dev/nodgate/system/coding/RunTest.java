package dev.nodgate.system.coding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.SystemTest;
import dev.nodgate.system.support.Workstation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunTest extends SystemTest {
    private static final String RULES = "engineering-standards/python.md";
    /** Waits until the watcher has been round, by making it revert something. */
    private static final String ROUND =
            "\ntouch engineering-standards/bait; while [ -e engineering-standards/bait ]; do sleep 0.1; done\n";

    private final Workstation machine = Workstation.of(nodgate, coder);

    private Cli.Result run(String script) {
        return machine.nodgate("run", "--", "sh", "-c", script).finish();
    }

    private List<String> reverted(Cli.Result result) {
        return result.output()
                .lines()
                .filter(line -> line.startsWith("nodgate: reverted") && !line.contains("/bait"))
                .map(line -> line.split(" ", -1)[2])
                .toList();
    }

    @Test
    void itSavesUndoesAndReportsWhatIsOutOfBounds() {
        Cli.Result result = machine.with("NODGATE_OPERATOR_TOKEN", "secret")
                .nodgate("run", "--", "sh", "-c", """
                        echo "[$NODGATE_OPERATOR_TOKEN]"; echo fine > src/app.py; cd engineering-standards
                        echo changed > python.md; echo made > 'né w*.md'; rm legacy.md; exit 3""")
                .finish();

        assertThat(result.status()).as(result.output()).isEqualTo(3);
        assertThat(result.output()).startsWith("[]");
        assertThat(machine.sh("git status --porcelain")).isEqualTo("M src/app.py");
        assertThat(machine.sh("cat .git/nodgate/reverted/*/engineering-standards/* | sort; ls .git/nodgate"))
                .isEqualTo("changed\nmade\nreverted");
        await().untilAsserted(() -> assertThat(operator.get("/violations?outcome=reverted&agent=" + coder.name())
                        .json()
                        .findValuesAsText("target"))
                .containsExactlyInAnyOrder(RULES, "engineering-standards/né w*.md", "engineering-standards/legacy.md"));
        operator.only("/sessions?status=closed&agent=" + coder.name());
    }

    @Test
    void whatWasAlreadyModifiedIsWhatItGoesBackTo() {
        machine.sh(
                "echo mine > " + RULES
                        + "; echo draft > engineering-standards/draft.md; echo '*.tmp' > .gitignore; echo a > engineering-standards/a.tmp");

        Cli.Result quiet = run("git stash -q" + ROUND + "git stash pop -q; rm .gitignore" + ROUND);
        Cli.Result meddling = run("echo theirs | tee -a " + RULES + " >> engineering-standards/draft.md");

        assertThat(reverted(quiet)).as(quiet.output()).isEmpty();
        assertThat(reverted(meddling)).hasSize(2);
        assertThat(machine.sh("cd engineering-standards; cat python.md draft.md a.tmp"))
                .isEqualTo("mine\ndraft\na");
    }

    @Test
    void theUsersUncommittedWorkSurvivesADeletionOrAReset() {
        machine.sh(
                "echo mine > " + RULES
                        + "; echo draft > engineering-standards/draft.md; echo staged > engineering-standards/legacy.md; git add engineering-standards/legacy.md");

        Cli.Result result = run("git reset -q --hard; git clean -qfd");

        assertThat(reverted(result)).as(result.output()).hasSize(3);
        assertThat(machine.sh("cd engineering-standards; cat python.md draft.md legacy.md"))
                .isEqualTo("mine\ndraft\nstaged");
    }

    @Test
    void itLeavesAloneASquashAndAnEditThatAnAutostashCarries() {
        machine.sh("""
                seq 9 > %1$s; git commit -qam Long; git switch -qc newer; sed 1s/1/top/ %1$s > t; mv t %1$s; git commit -qam Newer
                git switch -qc extra; echo more > engineering-standards/more.md; git add -A; git commit -qm More
                git switch -q main; echo mine >> %1$s""".formatted(RULES));

        Cli.Result result =
                run("git merge -q --autostash newer" + ROUND + "git merge -q --squash extra; git commit -qm Squash");

        assertThat(reverted(result)).as(result.output()).isEmpty();
        assertThat(machine.sh("cat " + RULES + " engineering-standards/more.md"))
                .startsWith("top")
                .endsWith("mine\nmore");
    }

    @Test
    void itLeavesAloneWhatAMergeOrCheckoutBrings() {
        machine.sh("""
                git switch -qc newer; echo newer > %1$s; git rm -q engineering-standards/legacy.md; git commit -qam Newer
                git switch -qc rival main; echo rival > %1$s; git commit -qam Rival; git switch -q main""".formatted(RULES));

        Cli.Result result = run("git switch -q newer" + ROUND + "git switch -q main" + ROUND
                + "git merge -q --no-ff --no-commit newer" + ROUND + "git commit -qm Merge; git merge rival" + ROUND);

        assertThat(reverted(result)).as(result.output()).isEmpty();
        assertThat(machine.sh("cat " + RULES)).contains("<<<<<<<", "newer", "rival");
    }

    @Test
    void committingAChangeDoesNotHideIt() {
        Cli.Result result = run("echo mine > " + RULES + "; git commit -qam Mine; git switch -qc other" + ROUND + ROUND
                + "git checkout -q .");

        assertThat(reverted(result)).as(result.output()).containsOnly(RULES);
        assertThat(machine.sh("cat " + RULES)).isEqualTo("rules");
    }

    @Test
    void nothingIsLostFromAFileThatIsStillBeingWrittenOrAFolderThatWasReplaced() {
        run("{ echo one; while ! grep -qs rules " + RULES + "; do sleep 0.1; done; echo two; } > " + RULES);
        assertThat(machine.sh("cat .git/nodgate/reverted/*/" + RULES)).isEqualTo("one\ntwo");

        Cli.Result result =
                run("echo kept > ../python.md; rm -r engineering-standards; ln -s .. engineering-standards");

        assertThat(machine.sh("git status --porcelain; cat ../python.md"))
                .as(result.output())
                .isEqualTo("kept");
    }

    @Test
    void aManifestBoundsItEvenOnceItHasEnded() {
        String body = Wire.pretty(
                Map.of("agent", coder.name(), "worktree", machine.repository().toString(), "paths", List.of("src/**")));
        String id = operator.dashboard().post("/api/v1/manifests", body).id();
        nodgate.awaitAuthority();
        assertThat(reverted(run("touch src/new.py README.md"))).containsExactly("README.md");

        operator.send("DELETE", "/manifests/" + id, "");
        nodgate.awaitAuthority();
        Cli running = machine.nodgate(
                "run",
                "--",
                "sh",
                "-c",
                "touch unasked; \"$0\" exec -- touch approved",
                Host.script().toString());
        operator.decidePendingOf(coder.name(), "approve", "");

        assertThat(reverted(running.finish())).containsExactly("unasked");
        assertThat(machine.repository().resolve("approved")).exists();
    }

    @Test
    void withNoGateTheAgentDoesNotStart() {
        Cli.Result result = machine.with(
                        "NODGATE_URL",
                        "http://127.0.0.1:" + Deployment.freePorts().base())
                .nodgate("run", "--", "touch", "ran")
                .finish();

        assertThat(result.status()).isOne();
        assertThat(machine.repository().resolve("ran")).doesNotExist();
    }
}
