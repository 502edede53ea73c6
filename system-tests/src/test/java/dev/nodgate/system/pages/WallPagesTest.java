package dev.nodgate.system.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.events.Service;
import dev.nodgate.events.json.Wire;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class WallPagesTest extends PageTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @Test
    void aSwitchIsFlippedAndSaysByWhom() {
        Page page = signIn("/settings", DESKTOP);
        Locator toggle = page.getByLabel("Require approval for docker build");
        try {
            toggle.click();

            assertThat(toggle).hasAttribute("aria-checked", "false");
            assertThat(page.locator("#approve-docker-build")).containsText("Last changed by local:");
            await().until(() ->
                    coder.ask("shell", "{'command':'docker build .'}").outcome().equals("allowed!"));
            page.getByText("Change the folders").click();
            page.getByLabel("Folders, with commas").fill("../x");
            page.getByLabel("Folders, with commas").press("Enter");
            assertThat(page.locator("details[open] .error")).containsText("inside the worktree");
            page.getByLabel("Folders, with commas").fill("engineering-standards, ./adr/");
            page.getByLabel("Folders, with commas").press("Enter");
            assertThat(page.locator("#protect-engineering-standards h2"))
                    .hasText("Auto-deny edits to engineering-standards/, adr/");
            inspect(page, "settings");
        } finally {
            operator.send("PUT", "/settings/approve-docker-build", "{'enabled':true}");
            operator.send("PUT", "/settings/protect-engineering-standards", "{'names':['engineering-standards']}");
            nodgate.awaitAuthority();
        }
    }

    @Test
    void aPlanIsReadWithItsOverlapsApprovedAndItsManifestRevoked() {
        Page page = signIn("/manifests", DESKTOP);
        page.getByText("Issue a manifest").click();
        page.getByLabel("For agent").fill(agent.name());
        page.getByLabel("In worktree").fill("/srv/repo");
        page.getByLabel("Paths, one a line").fill("billing/*.{ts,tsx}\nmanual/**\n");
        inspect(page, "manifest-form");
        button(page, "Issue").click();
        assertThat(page.locator("#manifests tbody tr").first()).containsText("billing/*.tsx");

        go(page, "/plans");
        String id = coder.plan("Retry failed payments " + MARKUP, "billing/**", "CHANGELOG.md")
                .id();
        assertThat(page.locator("#plans article").first()).containsText(MARKUP);
        inspect(page, "plans");
        go(page, "/");
        assertThat(page.locator("#authority-panels")).containsText("Retry failed payments");
        inspect(page, "overview-authority");
        go(page, "/plans/" + id);
        assertThat(page.locator(".notice").filter(new Locator.FilterOptions().setHasText(agent.name())))
                .hasText(Pattern.compile("the same worktree: billing/\\*.ts, billing/\\*.tsx$"));
        page.getByLabel("Your reason").fill("Go ahead.");
        page.getByLabel("Your reason").press("Enter");
        inspect(page, "plan");
        assertThat(operator.get("/plans/" + id).outcome()).isEqualTo("pending");
        button(page, "Approve").click();

        assertThat(coder.gate().get("/v1/plans/" + id + "?wait=60").text("decision_reason"))
                .isEqualTo("Go ahead.");
        page.getByText("Its scope manifest").click();
        assertThat(page.locator("#connection")).hasText("Live");
        inspect(page, "manifests");
        button(page, "Revoke").click();
        assertThat(page.locator("#manifests")).containsText("Revoked");
    }

    @Test
    void sessionsGoStaleAndCallsWithNoneAreShown() throws SQLException {
        Page page = signIn("/sessions", DESKTOP);
        String id = coder.gate()
                .post(
                        "/v1/sessions",
                        Wire.pretty(Map.of(
                                "agent",
                                coder.name(),
                                "kind",
                                "claude-code",
                                "worktree",
                                "/srv/repo",
                                "scopes",
                                List.of(MARKUP))))
                .id();
        Locator row = page.locator("tr").filter(new Locator.FilterOptions().setHasText(coder.name()));
        assertThat(row).containsText("Active");

        nodgate.sqlAs(
                DatabaseProvisioner.role(Service.APPROVAL),
                "update operator_authority.sessions set seen_at = seen_at - interval '6 minutes' where id = '" + id
                        + "'");
        agent.ask("read", "{}");

        assertThat(row).containsText("Stale");
        assertThat(row).containsText(MARKUP);
        assertThat(page.locator("#outside")).containsText(agent.name());
        inspect(page, "sessions");
    }

    @Test
    void aRevertedChangeSaysWhereItIsSaved() {
        coder.gate()
                .post(
                        "/v1/violations",
                        Wire.pretty(Map.of(
                                "agent",
                                coder.name(),
                                "tool",
                                "file.write",
                                "target",
                                "README.md",
                                "rule",
                                "scope-manifest\u202E",
                                "outcome",
                                "reverted",
                                "saved_as",
                                "/srv/saved")));
        Page page = signIn("/violations?agent=" + coder.name(), DESKTOP);

        assertThat(page.locator(".badge.reverted")).hasText("Reverted");
        assertThat(page.locator("td[data-label=Rule]")).hasText("scope-manifest⟦U+202E⟧");
        page.locator("td.time a").click();
        assertThat(page.locator("main")).containsText("/srv/saved");
        inspect(page, "reverted");
    }
}
