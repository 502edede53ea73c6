package dev.nodgate.system.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Reply;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QueuePagesTest extends PageTest {
    private String printed(String start) {
        return nodgate.welcome()
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    private static Locator row(Page page, Reply asked) {
        return page.locator("#request-" + asked.id());
    }

    @Test
    void thePrintedCurlWaitsUntilTheOperatorApprovesItInTheBrowser() {
        Page page = open(printed("http://"), DESKTOP);
        assertThat(page.locator(".empty")).isVisible();

        Cli curl = Cli.startCommand(Map.of(), List.of("sh", "-c", printed("curl ")));
        assertThat(page.locator(".request .params")).hasText("{\"amount_usd\":300}");
        assertThat(page.locator(".request .clock")).containsText("9:");
        assertThat(curl.process().isAlive()).isTrue();
        button(page, "Approve").click();

        assertThat(page.locator(".ending")).containsText("Approved by local:");
        String id = Wire.read(curl.finish().output().getBytes(UTF_8), JsonNode.class)
                .get("id")
                .asText();
        var support = new Agent("support-7", nodgate.gate());
        assertThat(support.claimRefund(id).outcome()).isEqualTo("claimed!");
        assertThat(support.claimRefund(id).outcome()).isEqualTo("409 already_claimed");
        go(page, "/approvals/" + id);
        assertThat(page.locator("#timeline .badge"))
                .hasText(new String[] {"Pending", "Pending", "Approved", "Claimed", "Already claimed"});
    }

    @Test
    void markupInEveryFieldStaysTextOnEveryPage() {
        String markup = "<img src=x onerror=alert(1)>";
        String[] fields = Stream.concat(
                        Stream.of("run", "session", "reason", "evidence", "target", "preview", "rollback")
                                .map(field -> "'" + field + "':'" + markup + "'"),
                        Stream.of("'context':{'" + markup + "':1}"))
                .toArray(String[]::new);
        var marked = new Agent(markup, nodgate.gate());
        String id = marked.withKey(markup)
                .ask(markup, "{'" + markup + "':'\\u202E'}", fields)
                .id();
        marked.claim(id, markup, "{}", fields);
        await().until(() -> operator.trail(id).size() == 3);
        Page page = signIn("/", DESKTOP);

        for (String path : List.of("/", "/approvals", "/violations", "/audit", "/actions/" + id, "/approvals/" + id)) {
            go(page, path);
            assertThat(page.locator("main")).containsText(markup);
            assertThat(page.locator("main img")).hasCount(0);
        }
        assertThat(page.locator(".params").first()).containsText("⟦U+202E⟧");
        assertThat(page.locator(".slack")).containsText(markup);
    }

    @Test
    void aRequestIsReviewedAndApprovedOnAPhone() {
        operator.awaitEachVerdictOnce(
                List.of(agent.ask("get_order", "{}", "'target':'order 4411'").id()));
        Reply asked = agent.ask(
                "update_config",
                "{'path':'app.yaml','password':'x','text':'" + "long ".repeat(90) + "'}",
                "'reason':'Raise the pool size'",
                "'preview':'--- a\\n+++ b\\n@@ -1 +1 @@\\n-pool: 10\\n+pool: 40'");
        Page page = signIn("/approvals", PHONE);
        assertThat(row(page, asked).locator(".approve")).hasCount(0);

        row(page, asked)
                .getByText("Review", new Locator.GetByTextOptions().setExact(true))
                .tap();

        assertThat(page.locator("#earlier")).containsText("order 4411");
        assertThat(page.locator(".added").last()).hasText("+pool: 40");
        assertThat(page.locator(".facts").first()).containsText("Left out by the agent");
        assertThat(page.locator(".slack")).containsText("update_config");
        inspect(page, "review");
        page.getByLabel("Your reason").fill("Go on.");
        button(page, "Approve").tap();
        assertThat(agent.waitFor(asked.id()).text("decision_reason")).isEqualTo("Go on.");
    }

    @Test
    void rowsHoldStillUnderThePointerAndSayWhoDecidedFirst() {
        Reply first = agent.ask("send", "{'n':1}");
        Reply second = agent.ask("send", "{'n':2}");
        Page page = signIn("/approvals", DESKTOP);
        row(page, second).locator("input").fill("Half typed");
        row(page, second).hover();
        double top = row(page, second).boundingBox().y;

        Agent hurried = nodgate.newAgent("hurried");
        nodgate.apply("{name: hurried, agents: ['hurried-*'], expiry: 2m}");
        Reply sooner = hurried.ask("send", "{}");
        operator.decide(first, "deny", "Decided elsewhere.");

        assertThat(row(page, first)).containsText("Denied by local:");
        assertThat(row(page, sooner)).isVisible();
        assertThat(row(page, second).boundingBox().y).isEqualTo(top);
        assertThat(row(page, second).locator("input")).hasValue("Half typed");
        page.mouse().move(0, 0);
        await().pollInSameThread()
                .until(() ->
                        row(page, sooner).boundingBox().y < row(page, second).boundingBox().y);
        assertThat(row(page, second).locator("input")).isFocused();
    }

    @Test
    void theQueueIsFilteredAndDecidedFromTheKeyboard() {
        nodgate.newAgent("test").askForRefund();
        Reply first = agent.ask("send", "{'n':1}");
        Reply second = agent.ask("send", "{'n':2}");
        operator.queued(second.id());
        Page page = signIn("/approvals", DESKTOP);

        page.keyboard().press("/");
        page.keyboard().type(agent.name() + "\n");
        page.waitForURL("**/approvals?agent=" + agent.name() + "&status=pending");
        assertThat(page.locator("#connection")).hasText("Live");
        assertThat(page.locator(".request")).hasCount(2);
        page.keyboard().type("jjd\n");

        assertThat(agent.waitFor(second.id()).outcome()).isEqualTo("denied");
        assertThat(operator.queued(first.id()).outcome()).isEqualTo("pending");
    }

    @Test
    void aLostConnectionIsShownAndNothingIsMissedMeanwhile() {
        Page page = signIn("/approvals", DESKTOP);

        nodgate.process(Part.DASHBOARD).destroyForcibly();
        Reply meanwhile = agent.askForRefund();

        assertThat(page.locator("#connection")).hasText("Connection lost");
        assertThat(row(page, meanwhile)).isVisible();
        assertThat(page.locator("#connection")).hasText("Live");
    }

    @Test
    void signingOutEndsTheSession() {
        Page page = signIn("/", DESKTOP);
        var session = page.context().cookies();

        button(page, "Sign out").click();
        assertThat(page.locator("h1")).hasText("Sign in");
        page.context().addCookies(session);

        assertThat(page.reload().status()).isEqualTo(401);
        inspect(page, "sign-in");
    }
}
