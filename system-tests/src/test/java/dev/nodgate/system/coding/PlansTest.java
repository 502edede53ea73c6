package dev.nodgate.system.coding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nodgate.cli.plans.BriefFile;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.Brief;
import dev.nodgate.policy.shell.ShellWords;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Http;
import dev.nodgate.system.support.Replica;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import dev.nodgate.system.support.Workstation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PlansTest extends SystemTest {
    private static final Path EXAMPLES = Host.home().resolve("examples");

    private Reply decide(String plan, String verdict) {
        return operator.send(
                "POST", "/plans/" + plan + "/decision", "{'verdict':'" + verdict + "','reason':'Why not.'}");
    }

    private void requirePlans() throws IOException {
        nodgate.apply(Files.readString(EXAMPLES.resolve("policies/plan-first.yaml"))
                .replaceFirst("name: plan-first", "name: " + coder.name())
                .replace("[\"*\"]", "[" + coder.name() + "]"));
    }

    @Test
    void aWriteMadeTheInstantAnApprovalIsSeenIsAllowedOnEveryReplica() throws IOException {
        requirePlans();
        assertThat(coder.write("src/0/a").text("message")).contains("Blocked", "nodgate plan submit");
        // This replica hears nothing from Kafka, so it has only the required version to go by.
        try (var deaf = Replica.start(nodgate, Map.of("NODGATE_TOPIC_PREFIX", "elsewhere."))) {
            for (int round = 0; round < 5; round++) {
                String id = coder.plan("Round " + round, "src/" + round + "/**").id();
                var decision = Concurrently.begin(() -> decide(id, "approve"));
                assertThat(coder.gate().get("/v1/plans/" + id + "?wait=60").outcome())
                        .isEqualTo("approved");

                for (Http replica : List.of(deaf.http(), secondGate, coder.gate())) {
                    assertThat(coder.via(replica).write("src/" + round + "/a").outcome())
                            .isEqualTo("allowed!");
                    assertThat(coder.via(replica)
                                    .write("src/" + (round - 1) + "/a")
                                    .text("rule"))
                            .isEqualTo("scope-manifest");
                }
                decision.join();
            }
        }
    }

    @Test
    void anApprovalIssuesOneManifestForADay() {
        String id = coder.plan("Retries", "./src/").id();
        assertThat(coder.plan("Retries", "src").id()).isEqualTo(id);

        List<String> outcomes =
                Concurrently.run(4, number -> decide(id, "approve").outcome());

        assertThat(outcomes).containsOnlyOnce("approved").containsOnly("approved", "409 already_decided");
        JsonNode manifest = operator.only("/manifests?agent=" + coder.name());
        assertThat(manifest.get("scopes").toString()).isEqualTo("[\"task-approved\"]");
        assertThat(manifest.get("plan_id").asText()).isEqualTo(id);
        assertThat(Duration.between(
                        Instant.parse(manifest.get("issued_at").asText()),
                        Instant.parse(manifest.get("expires_at").asText())))
                .hasHours(24);
    }

    @Test
    void aPlanThatIsDeniedOrExpiresIssuesNothing() {
        Agent drilled = nodgate.newAgent("drill");
        String late = drilled.plan("Late", "src").id();
        String denied = coder.plan("Denied", "src").id();

        decide(denied, "deny");

        assertThat(coder.gate().get("/v1/plans/" + denied + "?wait=60").text("message"))
                .contains("Denied by", "Why not.");
        assertThat(coder.gate().get("/v1/plans/" + late + "?wait=60").outcome()).isEqualTo("expired");
        assertThat(decide(late, "approve").outcome()).isEqualTo("409 expired");
        for (Agent each : List.of(coder, drilled))
            assertThat(operator.get("/manifests?agent=" + each.name()).json().get("items"))
                    .isEmpty();
        assertThat(coder.plan("No paths").text("detail")).contains("\"paths\"");
    }

    @Test
    void losingAManifestNeverWidensAnything() {
        String manifest = "{'agent':'" + coder.name() + "','worktree':'/srv/repo/','paths':['src/**']%s}";
        Supplier<List<String>> writes = () ->
                List.of(coder.write("src/a").outcome(), coder.write("README.md").outcome());
        String id = operator.send("POST", "/manifests", manifest.formatted("")).id();
        nodgate.awaitAuthority();
        assertThat(writes.get()).containsExactly("allowed!", "blocked");

        assertThat(operator.send("DELETE", "/manifests/" + id, "").outcome()).isEqualTo("revoked");
        nodgate.killAndAwait(Part.GATE);
        assertThat(writes.get()).containsExactly("pending", "pending");

        operator.send(
                        "POST",
                        "/manifests",
                        manifest.formatted(",'expires_at':'" + Instant.now().plusSeconds(5) + "'"))
                .id();
        operator.only("/manifests?status=expired&agent=" + coder.name());
        nodgate.awaitAuthority();
        assertThat(writes.get()).containsExactly("pending", "pending");
    }

    @Test
    void anAgentSubmitsABriefFromItsShell() throws IOException {
        requirePlans();
        Workstation machine = Workstation.of(nodgate, coder);
        var host = PlayedHost.install(AgentHost.CLAUDE_CODE, machine);
        String submit = ShellWords.quote(Host.script().toString()) + " plan submit - <<'EOF'\n"
                + Files.readString(EXAMPLES.resolve("plan.md")) + "EOF";
        assertThat(host.verdict(host.shell("mkdir src/webhooks"))).contains("Blocked by rule plan-first");
        assertThat(host.verdict(host.shell(submit))).isEqualTo("run");

        Cli submitting = machine.with("NODGATE_URL", "").start("sh", "-c", "cd src && " + submit);
        JsonNode plan = operator.only("/plans?agent=" + coder.name());
        decide(plan.get("id").asText(), "approve");

        assertThat(submitting.finish().status()).isZero();
        assertThat(plan.get("paths").toString())
                .isEqualTo("[\"src/webhooks/**\",\"tests/webhooks/**\",\"CHANGELOG.md\"]");
        assertThat(host.verdict(host.shell("mkdir src/webhooks"))).isEqualTo("run");
        assertThat(host.verdict(host.shell("touch src/app.py"))).contains("Blocked by rule scope-manifest");
    }

    @Test
    void aBriefIsReadAsPeopleWriteIt() throws IOException {
        String clean = Files.readString(EXAMPLES.resolve("plan.md"));
        Brief expected = BriefFile.parse(clean, "/srv/repo");
        String retyped = clean.replace("## Size", "## 5. **SIZE**:")
                .replace("## Verification", "Verification\n---")
                .replace("`", "")
                .replace("\n", "\r\n");

        assertThat(BriefFile.parse(retyped, "/srv/repo")).isEqualTo(expected);
        assertThat(BriefFile.parse(clean + "\n## Rollout\n```\n## Size\n```\n", "/srv/repo")
                        .technicalDetail())
                .contains("scheduler", "## Rollout", "## Size");
        assertThatThrownBy(() -> BriefFile.parse(BriefFile.TEMPLATE, "/srv/repo"))
                .hasMessageContainingAll("Risks and mitigations", "Size");
        assertThatThrownBy(() -> BriefFile.parse(clean + "and some docs\n", "/srv/repo"))
                .hasMessageContaining("one path a line");
    }

    @Test
    void sessionsAreKeptAndTheirScopesGrantNothing() throws IOException {
        requirePlans();
        String id =
                coder.gate().post("/v1/sessions", """
                {"agent":"%s","kind":"bot","worktree":"/srv/repo","scopes":["task-approved"]}""".formatted(coder.name())).id();
        String opened = operator.only("/sessions?status=active&agent=" + coder.name())
                .get("last_seen")
                .asText();

        assertThat(coder.ask(
                                "file.write",
                                "{'path':'a'}",
                                "'session':'" + id + "','context':{'worktree':'/srv/repo','scopes':['task-approved']}")
                        .outcome())
                .isEqualTo("blocked");
        assertThat(secondGate.post("/v1/sessions/" + id + "/heartbeat", "").status())
                .isEqualTo(200);
        await().until(() -> !operator.only("/sessions?agent=" + coder.name())
                .get("last_seen")
                .asText()
                .equals(opened));
        assertThat(coder.gate()
                        .send("DELETE", "/v1/sessions/" + id, "{\"agent\":\"another\"}")
                        .status())
                .isEqualTo(404);
        assertThat(coder.gate().send("DELETE", "/v1/sessions/" + id, "").status())
                .isEqualTo(200);
        assertThat(coder.gate().post("/v1/sessions/" + id + "/heartbeat", "").outcome())
                .isEqualTo("409 session_closed");

        agent.ask("read", "{}");
        await().until(() -> operator.get("/sessions")
                .json()
                .get("outside")
                .findValuesAsText("agent")
                .contains(agent.name()));
        assertThat(operator.get("/sessions").json().get("outside").findValuesAsText("agent"))
                .doesNotContain(coder.name());
    }
}
