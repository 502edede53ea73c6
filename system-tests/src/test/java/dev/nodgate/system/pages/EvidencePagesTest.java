package dev.nodgate.system.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EvidencePagesTest extends PageTest {
    @Test
    void theAuditLogShowsItsCheckpointAndOffersExportsAndReceipts() throws IOException {
        String id = agent.ask("read", "{}").id();
        operator.awaitEachVerdictOnce(List.of(id));
        String size = operator.get("/audit/checkpoint").body().lines().toList().get(1);
        Page page = signIn("/audit?agent=" + agent.name(), DESKTOP);

        button(page, "Verify now").click();

        await().until(() ->
                operator.get("/audit/status").json().at("/verification/entries").asLong() >= Long.parseLong(size));
        assertThat(page.locator("#verification")).containsText("Passed");
        assertThat(page.locator("#checkpoint")).containsText("entries, signed at");
        inspect(page, "audit-evidence");
        assertThat(Files.readAllLines(
                        page.waitForDownload(() -> page.getByText("CSV").click())
                                .path()))
                .hasSize(2);
        go(page, "/actions/" + id);
        assertThat(page.waitForDownload(
                                () -> page.getByText("Download its receipt").click())
                        .path())
                .content()
                .contains(id, "proof");
    }

    @Test
    void theWeeklyReportFlagsARubberStamp() {
        for (int i = 0; i < 5; i++) operator.approve(agent, agent.ask("<b>pay</b>", "{'n':" + i + "}"));
        await().until(() -> operator.get("/reports/weekly?agent=" + agent.name())
                        .json()
                        .at("/overall/approved")
                        .asInt()
                == 5);

        Page page = signIn("/reports?agent=" + agent.name(), DESKTOP);

        assertThat(page.locator("#flags")).containsText("approved 5 of 5");
        assertThat(page.locator("#flags")).containsText("hours of waiting");
        assertThat(page.locator("main")).containsText("<b>pay</b>");
        inspect(page, "weekly");
        page.getByText("The week before").click();
        assertThat(page.locator("#flags")).containsText("No rubber stamps");
    }

    @Test
    void aSavedReportAsksTheNetworkForNothingAndFiltersItsLog() throws IOException {
        Path export = Files.writeString(
                Deployment.SCRATCH.resolve("marked-up.jsonl"),
                Files.readString(Host.home().resolve("examples/audit/sample.jsonl"))
                        .replace("support-2", "<img src=x>"));
        Path html = Deployment.SCRATCH.resolve("report.html");
        assertThat(Cli.run("audit", "report", export.toString(), "--html", html.toString())
                        .output())
                .contains("66.7%");
        Page page = open("about:blank", DESKTOP);
        var requests = new ArrayList<String>();
        page.onRequest(request -> requests.add(request.url()));

        page.navigate(html.toUri().toString());
        page.getByLabel("Show entries with").fill("PAYLOAD_changed");

        assertThat(page.locator("#log tbody tr:visible")).hasCount(1);
        assertThat(page.locator("#flags")).containsText("Rubber stamp");
        assertThat(page.locator("#pending")).containsText("<img src=x>");
        inspect(page, "saved-report");
        assertThat(requests).hasSize(1);
    }
}
