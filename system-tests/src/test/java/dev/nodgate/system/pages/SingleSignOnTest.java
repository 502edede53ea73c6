package dev.nodgate.system.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.Service;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Http;
import dev.nodgate.system.support.Keycloak;
import dev.nodgate.system.support.Operations;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.Slow;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SingleSignOnTest extends PageTest {
    private static Deployment team;
    private static Keycloak keycloak;

    private final String dashboard = team.ports().url(Service.DASHBOARD).toString();

    @BeforeAll
    static void startWithKeycloak() throws IOException {
        team = new Deployment();
        keycloak = Keycloak.start(team.ports().url(Service.DASHBOARD));
        team.with(Map.of(
                        "NODGATE_DASHBOARD_OIDC_ISSUER", keycloak.issuer(),
                        "NODGATE_DASHBOARD_OIDC_CLIENT_ID", "nodgate",
                        "NODGATE_DASHBOARD_OIDC_CLIENT_SECRET", "a-secret-for-tests",
                        "NODGATE_DASHBOARD_OIDC_CLI_CLIENT_ID", "nodgate-cli",
                        "NODGATE_DASHBOARD_APPROVER_GROUPS", "finance",
                        "NODGATE_DASHBOARD_READER_GROUPS", "auditors"))
                .up(
                        "--policy",
                        Host.home()
                                .resolve("system-tests/src/test/resources/policies/tests.yaml")
                                .toString());
        keycloak.awaitReady();
    }

    @AfterAll
    static void stop() throws IOException {
        if (keycloak != null) keycloak.close();
        if (team != null) team.close();
    }

    private static void enterPassword(Page page, String account) {
        page.locator("#username").fill(account);
        page.locator("#password").fill(account);
        page.locator("#kc-login").click();
    }

    private Page signInAs(String account, String path) {
        Page page = open(dashboard + path, DESKTOP);
        assertThat(page.url()).contains("code_challenge_method=S256");
        enterPassword(page, account);
        return page;
    }

    private Operations api(String client, String account) {
        return new Operations(Http.at(URI.create(dashboard)).bearing(keycloak.token("nodgate", client, account)));
    }

    @Test
    void aMemberDecidesUnderTheirOwnNameAndSignsOut() {
        Agent asking = team.newAgent("test");
        String id = asking.ask("send", "{}").id();
        Page page = signInAs("member", "/approvals/" + id);
        // The button shows before its script has loaded.
        page.waitForURL(dashboard + "/approvals/" + id);

        button(page, "Approve").click();
        assertThat(asking.waitFor(id).text("decided_by")).isEqualTo("member");

        var cookies = page.context().cookies(dashboard);
        button(page, "Sign out").click();
        assertThat(page.locator("h1")).hasText("Signed out");
        inspect(page, "signed-out");
        page.context().addCookies(cookies);
        page.navigate(dashboard);
        assertThat(page.locator("#password")).isVisible();
    }

    @Test
    void aNonMemberGetsNothing() {
        Page page = signInAs("outsider", "/approvals");

        assertThat(page.locator("h1")).hasText("No access");
        assertThat(api("nodgate-cli", "outsider").get("/approvals").outcome()).isEqualTo("403 forbidden");
    }

    @Test
    @Slow
    void anOpenPageGoesBackToTheProviderWhenItsSignInExpires() {
        Page page = signInAs("reader", "/");
        assertThat(page.locator("#connection")).hasText("Live");
        team.newAgent("test").ask("send", "{}");
        assertThat(page.locator(".request").first()).isVisible();
        assertThat(page.locator(".decide")).hasCount(0);

        keycloak.endSessionsOf("reader");

        assertThat(page.locator("#password")).isVisible();
    }

    @Test
    void aTokenMustBeCurrentAndMeantForNodgateAndTheLocalOperatorIsOff() {
        Operations brief = api("short-lived", "member");

        assertThat(api("nodgate-cli", "member").get("/me").text("name")).isEqualTo("member");
        assertThat(api("another-app", "member").get("/me").status()).isEqualTo(401);
        assertThat(team.operator().get("/me").status()).isEqualTo(401);
        assertThat(Http.at(URI.create(dashboard)).get("/api/v1/me").outcome()).isEqualTo("401 unauthorized");
        assertThat(api("nodgate-cli", "member")
                        .dashboard()
                        .post("/api/v1/sign-in-links", "")
                        .status())
                .isEqualTo(404);
        assertThat(team.welcome()).doesNotContain("sign-in?code");
        await().until(() -> brief.get("/me").status() == 401);
    }

    @Test
    void rolesLimitWhatPeopleMayDoAndAQuorumNeedsTwoOfThem() {
        Agent asking = team.newAgent("test");
        Reply asked = asking.ask("wire", "{}");
        Operations approver = api("nodgate-cli", "approver");

        assertThat(api("nodgate-cli", "reader").decide(asked, "deny", "").outcome())
                .isEqualTo("403 forbidden");
        assertThat(approver.dashboard()
                        .send("DELETE", "/api/v1/policies/tests", "")
                        .outcome())
                .isEqualTo("403 forbidden");
        assertThat(approver.decide(asked, "approve", "").outcome()).isEqualTo("pending");
        assertThat(approver.decide(asked, "approve", "").outcome()).isEqualTo("409 already_voted");
        assertThat(api("nodgate-cli", "member").decide(asked, "approve", "").outcome())
                .isEqualTo("approved");
    }

    @Test
    void loginSignsTheCommandLineIn() throws IOException {
        Agent asking = team.newAgent("test");
        String id = asking.ask("send", "{}").id();
        assertThat(team.cli("deny", id).output()).contains("nodgate login");

        Cli login = team.start("login");
        await().until(() -> Files.readString(login.output()).contains("the code"));
        Page page = open(
                Files.readString(login.output())
                        .lines()
                        .findFirst()
                        .orElseThrow()
                        .replace("Open ", ""),
                DESKTOP);
        enterPassword(page, "approver");
        page.locator("[name=accept]").click();

        assertThat(login.finish().output()).contains("Signed in as approver.");
        assertThat(team.cli("deny", id).status()).isZero();
        assertThat(asking.waitFor(id).text("decided_by")).isEqualTo("approver");
        assertThat(team.cli("logout").status()).isZero();
        assertThat(team.cli("approvals", "list").status()).isEqualTo(1);
    }
}
