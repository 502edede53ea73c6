package dev.nodgate.system.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.nodgate.api.Activity;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Concurrently;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class OverviewAndLogsTest extends PageTest {
    @Test
    void theOverviewFollowsCallsAndServicesLive() {
        Page page = signIn("/", DESKTOP);
        Locator blocked = page.locator(".legend .blocked b");
        agent.ask("drop_database", "{}", "'target':'orders'");
        assertThat(page.locator("#recent")).containsText(agent.name());
        assertThat(blocked).not().hasText("0");

        agent.ask(
                "refund", "{'amount_usd':300}", "'target':'order 4411'", "'reason':'The customer was charged twice.'");

        assertThat(page.locator(".tile b").first()).hasText("1");
        assertThat(page.locator(".request")).containsText("order 4411");
        assertThat(page.locator("#lag")).containsText("None");
        inspect(page, "overview");
        nodgate.whilePaused(
                Part.NOTIFY, () -> assertThat(page.locator(".services .bad")).hasCount(1));
        assertThat(page.locator(".services .good")).hasCount(5);
        go(page, "/approvals");
        inspect(page, "queue");
    }

    @Test
    void activityCountsEachCallOnce() {
        Supplier<Long> counted =
                () -> Wire.read(operator.get("/audit/activity?hours=24").body().getBytes(UTF_8), Activity.class)
                        .buckets()
                        .stream()
                        .filter(bucket -> bucket.outcome().equals("allowed"))
                        .mapToLong(Activity.Bucket::count)
                        .sum();
        operator.awaitEachVerdictOnce(
                Concurrently.run(7, number -> agent.ask("read", "{}").id()));

        await().until(() -> counted.get()
                == operator.export().stream()
                        .filter(line -> line.contains("\"outcome\":\"allowed\""))
                        .count());
    }

    @Test
    void logsAreFilteredByTheirAddressAndLeadToTimelines() {
        agent.ask("read", "{}");
        agent.ask("drop_database", "{'name':'orders'}", "'target':'orders'");
        agent.claim(operator.approve(agent, agent.askForRefund()), "refund", "{'amount_usd':3000}");
        Page page = signIn("/violations?agent=" + agent.name(), DESKTOP);

        assertThat(page.locator(".badge.bad")).hasText(new String[] {"Payload changed", "Blocked"});
        inspect(page, "violations");
        page.getByLabel("Outcome").selectOption("blocked");
        page.getByLabel("From (UTC)").fill("2020-01-01T00:00");
        button(page, "Filter").click();
        page.waitForURL("**outcome=blocked&from=2020*");
        assertThat(page.locator("tbody tr")).hasCount(1);
        page.locator("tbody a").click();
        assertThat(page.locator(".params")).containsText("orders");
        inspect(page, "timeline");

        go(page, "/audit?agent=" + agent.name());
        assertThat(page.locator("tbody .badge.good")).hasText(new String[] {"Approved", "Allowed"});
        inspect(page, "audit");
    }

    @Test
    void anErrorIsAPageAndNoPageCanBeFramed() {
        Page page = signIn("/", DESKTOP);

        var response = page.navigate(page.url() + "audit?from=yesterday");

        assertThat(response.status()).isEqualTo(400);
        assertThat(page.locator(".lead")).containsText("must be a time");
        assertThat(response.headerValue("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'");
    }
}
