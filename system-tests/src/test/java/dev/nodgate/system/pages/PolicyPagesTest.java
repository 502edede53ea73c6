package dev.nodgate.system.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import org.junit.jupiter.api.Test;

class PolicyPagesTest extends PageTest {
    private final String source = """
            name: %s
            agents: [%1$s]
            vars:
              most: 10 # dollars
            tools:
              spend:
                tier: auto
                rules:
                  - {name: large, when: "params.usd > vars.most", tier: block}
            """.formatted(agent.name());

    private void awaitVerdict(String expected) {
        await().until(() -> agent.ask("spend", "{'usd':50}").outcome().equals(expected));
    }

    @Test
    void aPolicyIsWrittenTriedChangedAndRolledBack() {
        Page page = signIn("/policies", DESKTOP);
        page.getByText("New policy").click();
        page.getByLabel("The policy's text").fill(source.replace("tier: auto", "teir: auto"));
        assertThat(page.locator(".editor .error")).containsText("line 7: unknown key \"teir\"");
        assertThat(page.locator(".gutter mark")).hasText("7");
        inspect(page, "policies");
        page.getByLabel("The policy's text").fill(source);
        button(page, "Publish").click();
        assertThat(page.locator("h1")).containsText("version 1");
        awaitVerdict("blocked");

        page.getByLabel("most").fill("100");
        button(page, "Change").click();
        assertThat(page.locator("h1")).containsText("version 2");
        assertThat(page.locator(".change .added").first()).hasText("+  most: 100 # dollars");
        awaitVerdict("allowed!");

        page.waitForLoadState();
        page.getByLabel("Tool").fill("spend");
        page.getByLabel("Parameters (JSON)").fill("{\"usd\": 101}");
        button(page, "Try it").click();
        assertThat(page.locator("output")).containsText("block, by large");

        page.getByText("Version 1 by").click();
        inspect(page, "policy");
        button(page, "Roll back to version 1").click();
        assertThat(page.locator("h1")).containsText("version 3");
        awaitVerdict("blocked");
    }

    @Test
    void anEditNeverOverwritesSomeoneElses() {
        nodgate.apply(source);
        Page page = signIn("/policies/" + agent.name(), DESKTOP);

        nodgate.apply(source.replace("most: 10", "most: 20"));
        button(page, "Publish").click();

        assertThat(page.locator(".editor .error")).containsText("has published version 2 meanwhile");
    }
}
