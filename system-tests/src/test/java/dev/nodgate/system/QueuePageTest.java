package dev.nodgate.system;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.nodgate.api.ApprovalView;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QueuePageTest extends SystemTest {
    private static Playwright playwright;
    private static Browser browser;

    private final List<String> pageErrors = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void launch() {
        String path = requireNonNullElse(System.getenv("NODGATE_TEST_BROWSER"), "");
        assumeTrue(!path.isEmpty(), "scripts/test finds the browser");
        playwright = Playwright.create();
        browser = playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(Path.of(path)));
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
    }

    @AfterAll
    static void quit() {
        if (playwright != null) playwright.close();
    }

    @BeforeEach
    void emptyTheQueue() {
        var client = new OperatorClient(nodgate.data().dashboard());
        await().until(() -> {
            List<ApprovalView> waiting = client.approvals("pending", null);
            waiting.forEach(request -> agent.withdraw(request.id().toString()));
            return waiting.isEmpty();
        });
    }

    @AfterEach
    void closePages() {
        browser.contexts().forEach(BrowserContext::close);
        assertThat(pageErrors).isEmpty();
    }

    private Page open(String link, int width) {
        Page page = browser.newPage(new Browser.NewPageOptions().setViewportSize(width, 850));
        page.onPageError(pageErrors::add);
        page.navigate(link);
        assertThat(page.locator("#connection")).hasText("Live");
        return page;
    }

    private Page signIn(int width) {
        return open(operator.dashboard().post("/api/v1/sign-in-links", "").text("url"), width);
    }

    private static void photograph(Page page, String name) {
        page.screenshot(
                new Page.ScreenshotOptions().setFullPage(true).setPath(Deployment.SCRATCH.resolve(name + ".png")));
    }

    private String printed(String start) {
        return nodgate.welcome()
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void thePrintedCurlWaitsUntilTheOperatorApprovesItInTheBrowser() {
        Page page = open(printed("http://"), 1280);
        assertThat(page.locator(".empty")).isVisible();
        photograph(page, "empty");

        Cli curl = Cli.startCommand(Map.of(), List.of("sh", "-c", printed("curl ")));
        assertThat(page.locator(".card .params")).containsText("\"amount_usd\": 300");
        assertThat(page.locator(".clock")).containsText("Denied in 9:");
        assertThat(curl.process().isAlive()).isTrue();
        photograph(page, "desktop");
        page.locator(".approve").click();

        assertThat(page.locator(".ending")).containsText("Approved by local:");
        String id = Wire.read(curl.finish().output().getBytes(UTF_8), JsonNode.class)
                .get("id")
                .asText();
        var support = new Agent("support-7", nodgate.gate());
        assertThat(support.claimRefund(id).outcome()).isEqualTo("claimed!");
        assertThat(support.claimRefund(id).outcome()).isEqualTo("409 already_claimed");
        operator.awaitTrail(
                id,
                "action.judged pending",
                "approval.queued pending",
                "approval.decided approved",
                "action.claimed claimed",
                "action.claim_refused already_claimed");
    }

    @Test
    void onAPhoneMarkupStaysTextAndATypedReasonSurvivesUpdates() {
        String markup = "<img src=x onerror=alert(1)>";
        String[] fields = Stream.of("run", "reason", "evidence", "target", "preview", "rollback")
                .map(field -> "'" + field + "':'" + markup + "'")
                .toArray(String[]::new);
        Page page = signIn(390);
        String id = new Agent(markup, nodgate.gate())
                .ask(markup, "{'to':'" + markup + "\\u202E','password':'x'}", fields)
                .id();
        Locator card = page.locator("#request-" + id);

        card.locator("input").fill("Not this one.");
        Reply other = agent.askForRefund();
        assertThat(page.locator("#request-" + other.id())).isVisible();
        operator.decide(other, "approve", "Decided elsewhere.");
        assertThat(page.locator("#request-" + other.id() + " .ending")).containsText("Decided elsewhere.");

        assertThat(card.locator(".params")).containsText(markup + "⟦U+202E⟧");
        assertThat(card.locator("img")).hasCount(0);
        assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        photograph(page, "phone");
        await().until(() -> operator.get("/approvals/" + id + "/slack-message").status() == 200);
        card.locator("summary").click();
        assertThat(card.locator(".slack")).containsText("deny_agent_action");
        card.locator(".deny").click();
        assertThat(agent.waitFor(id).text("decision_reason")).isEqualTo("Not this one.");
    }

    @Test
    void signingOutEndsTheSession() {
        Page page = signIn(1280);
        var session = page.context().cookies();

        page.getByText("Sign out").click();
        assertThat(page.locator("h1")).hasText("Sign in");
        page.context().addCookies(session);

        assertThat(page.reload().status()).isEqualTo(401);
        photograph(page, "signed-out");
    }
}
