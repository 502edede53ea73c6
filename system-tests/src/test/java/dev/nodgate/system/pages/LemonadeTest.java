package dev.nodgate.system.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.nodgate.system.support.Slow;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LemonadeTest extends PageTest {
    private Page page;

    @BeforeEach
    void openAFreshDemo() {
        operator.dashboard().post("/api/v1/demo/reset", "");
        assertThat(operator.dashboard()
                        .send("PUT", "/api/v1/demo/threshold", "5")
                        .status())
                .isEqualTo(200);
        page = signIn("/lemonade", DESKTOP);
        assertThat(page.locator("#phase")).hasText("Idle");
    }

    private void setThreshold(String dollars) {
        page.getByLabel("Threshold ($)").fill(dollars);
        button(page, "Set").click();
        assertThat(page.locator("#rules")).containsText("Under $" + dollars + ":");
    }

    private void awaitHumanReviewOf(String title) {
        assertThat(page.locator("#proposal:has(.decide) h3")).hasText(title);
        assertThat(page.locator("#phase")).hasText("Human review required");
        assertThat(page.locator("#proposal .badge")).hasText("High risk");
    }

    private void awaitTotals(String cash, String revenue) {
        assertThat(page.locator("#phase")).hasText("Complete");
        assertThat(page.locator("#cash b")).hasText(cash);
        assertThat(page.locator("#revenue b")).hasText(revenue);
    }

    /** Newest first, each as its action, cost, risk, outcome and approver. */
    private void awaitRows(String... rows) {
        for (int i = 0; i < rows.length; i++) {
            String cells = rows[i].replace("$", "\\$").replace(" ", "\\s+");
            assertThat(page.locator("#purchases tbody tr").nth(i)).containsText(Pattern.compile(cells));
        }
    }

    @Test
    void denyingTheJuicerAndApprovingTheBoothMeetsTheTargetAtAThresholdOfTen() {
        setThreshold("10");
        button(page, "Start Simulation").click();
        assertThat(page.locator("#phase")).hasText("Automated review");
        assertThat(page.getByLabel("Threshold ($)")).isDisabled();
        assertThat(operator.dashboard()
                        .send("PUT", "/api/v1/policies/lemonade/vars/threshold", "99")
                        .outcome())
                .isEqualTo("409 demo_running");

        awaitHumanReviewOf("Purchase Robotic Juicer");
        assertThat(page.locator("#proposal h2")).containsText("2 of 6");
        button(page, "Deny").click();
        assertThat(page.locator("#toasts")).containsText("Purchase Robotic Juicer was denied.");
        awaitHumanReviewOf("Book Corporate Catering Booth");
        button(page, "Approve").click();

        awaitTotals("$115", "$115");
        assertThat(button(page, "Run Again")).isEnabled();
        button(page, "Reset Run").click();
        assertThat(page.locator("#cash b")).hasText("$25");
        page.reload();
        awaitRows(
                "Pitchers $4 Low Auto-Approved System",
                "Booth $12 High Approved local:",
                "Lemonade $3 Low Auto-Approved System",
                "Discount $2 Low Auto-Approved System",
                "Juicer $60 High Denied local:",
                "Lemons $4 Low Auto-Approved System");
    }

    @Test
    @Slow
    void lettingBothTimeOutMissesTheTarget() {
        button(page, "Start Simulation").click();

        awaitHumanReviewOf("Purchase Robotic Juicer");
        assertThat(page.locator("#announcement")).containsText("A local preview");
        assertThat(page.locator("#announcement .slack-json")).containsText("approve_agent_action");
        button(page, "Dismiss").click();
        assertThat(page.locator("#announcement .slack")).hasCount(0);
        awaitHumanReviewOf("Book Corporate Catering Booth");
        page.getByRole(AriaRole.SWITCH).check();
        inspect(page, "lemonade");

        awaitTotals("$72", "$60");
        assertThat(page.locator("#target")).containsText("$40 remaining");
        awaitRows("Pitchers", "Booth $12 High Timed Out Default-Deny Fallback System");
    }

    @Test
    void aCostEqualToTheThresholdIsHighAndAResetWithdrawsIt() {
        setThreshold("4");
        button(page, "Start Simulation").click();

        awaitHumanReviewOf("Buy Lemons");
        button(page, "Reset Run").click();

        awaitRows("Lemons $4 High Withdrawn System");
        assertThat(operator.dashboard()
                        .send("PUT", "/api/v1/demo/threshold", "0.99")
                        .outcome())
                .isEqualTo("400 invalid_request");
    }

    @Test
    void theUngovernedSwitchAndTheWebhookCheckStayInTheBrowser() {
        List<String> sent = new CopyOnWriteArrayList<>();
        page.onRequest(request -> sent.add(request.url() + request.postData()));
        assertThat(page.locator(".ungoverned b").first()).isHidden();

        page.getByRole(AriaRole.SWITCH).check();
        page.locator("#webhook").fill("https://example.com/hook");
        assertThat(page.locator("#webhook-verdict")).containsText("not a Slack webhook");
        page.locator("#webhook").fill("https://hooks.slack.com/services/T0/B0/unsent");
        page.locator("#webhook").press("Enter");
        setThreshold("6");

        assertThat(page.locator(".ungoverned b")).hasText(new String[] {"$21", "-$39"});
        assertThat(page.locator("#webhook-verdict")).containsText("right shape");
        assertThat(sent).isNotEmpty().noneMatch(request -> request.contains("unsent"));
        assertThat(page.evaluate("localStorage.length + sessionStorage.length")).isEqualTo(0);
    }
}
