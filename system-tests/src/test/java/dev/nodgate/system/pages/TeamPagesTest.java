package dev.nodgate.system.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Reply;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TeamPagesTest extends PageTest {
    @Test
    void aKeyIsShownOnceRotatedAndRevoked() {
        Page page = signIn("/keys", DESKTOP);
        page.onDialog(Dialog::accept);
        page.getByText("Issue a key").click();
        page.getByLabel("Name", new Page.GetByLabelOptions().setExact(true)).fill("<b>Support</b>");
        page.getByLabel("Agent names").fill(agent.name());
        button(page, "Issue").click();
        Locator token = page.locator("#new-token pre");
        Locator row = page.locator("#keys tr", new Page.LocatorOptions().setHasText(agent.name()));
        assertThat(row).containsText("<b>Support</b>");
        String first = token.textContent();
        inspect(page, "keys");

        row.locator("button", new Locator.LocatorOptions().setHasText("Rotate")).click();
        assertThat(row).containsText("Rotated");
        nodgate.awaitAuthority();
        Agent keyed = agent.via(agent.gate().bearing(token.textContent()));
        assertThat(token).not().hasText(first);
        assertThat(keyed.ask("read", "{}").outcome()).isEqualTo("allowed!");

        row.locator(".deny").click();
        assertThat(row).containsText("Revoked");
        await().until(() -> keyed.ask("read", "{}").status() == 401);
        page.reload();
        assertThat(page.content()).doesNotContain("ngk_");
    }

    @Test
    void parametersAreEditedAndNobodyApprovesAnEditThatTheyHaveNotRead() {
        Reply asked = agent.ask("pay", "{'usd':300}", "'accepts_edits':true");
        Page reader = signIn("/approvals/" + asked.id(), DESKTOP);
        Page editor = signIn("/approvals/" + asked.id(), DESKTOP);
        editor.getByText("Change the parameters").click();
        editor.getByLabel("Parameters (JSON)").fill("{\"usd\": 3000}");
        inspect(editor, "edit");
        button(editor, "Approve as edited").click();
        assertThat(editor.locator("#shown")).containsText("3000");

        assertThat(reader.locator("#outdated")).isVisible();
        assertThat(reader.locator("#shown")).not().containsText("3000");
        inspect(reader, "edited-meanwhile");
        go(editor, "/approvals");
        assertThat(editor.locator(".request")).containsText("from the group finance; it has 0");
        assertThat(editor.locator(".request .approve")).hasCount(0);
        go(editor, "/approvals?mine=true");
        assertThat(editor.locator(".empty")).isVisible();
        inspect(editor, "mine");

        await().pollInSameThread()
                .until(() -> reader.locator(".decide[aria-disabled]").count() == 0);
        var refusal = reader.waitForResponse(
                "**/decision", () -> button(reader, "Approve").click());
        assertThat(refusal.text()).contains("payload_changed");
    }

    @Test
    void aGrantIsDraftedShownIssuedAndRevoked() {
        Reply asked = agent.ask("pay", "{'usd':300,'order':'A-7'}");
        Page page = signIn("/approvals/" + asked.id(), DESKTOP);
        page.getByText("Approve, and allow calls like this").click();
        assertThat(page.locator("#grant textarea")).hasValue(Pattern.compile("params.usd <= 300"));
        page.getByLabel("At most this many times").fill("5");
        inspect(page, "grant-draft");
        button(page, "Approve and grant").click();
        page.waitForURL("**/grants");

        assertThat(agent.waitFor(asked.id()).outcome()).isEqualTo("approved");
        nodgate.awaitAuthority();
        assertThat(agent.ask("pay", "{'usd':20,'order':'A-7'}").outcome()).isEqualTo("allowed!");
        page.mouse().move(0, 0);
        Locator row = page.locator("#grants tr", new Page.LocatorOptions().setHasText(agent.name()));
        assertThat(row).containsText("1 of 5");
        inspect(page, "grants");
        row.locator(".deny").click();
        assertThat(row).containsText("Revoked");
    }

    @Test
    void aFreezeShowsOnEveryPageUntilItIsLifted() {
        Page watcher = signIn("/", DESKTOP);
        Page page = signIn("/freezes?agent=" + agent.name(), DESKTOP);
        page.onDialog(Dialog::accept);
        page.getByLabel("Reason").fill("It is <i>looping</i>.");
        button(page, "Freeze").click();

        assertThat(watcher.locator("#frozen")).containsText(agent.name() + " is frozen");
        for (Object path : (List<?>)
                watcher.locator("nav[aria-label=Main] a").evaluateAll("links => links.map((link) => link.pathname)")) {
            assertThat(operator.dashboard().get(path.toString()).body())
                    .as(path.toString())
                    .contains("It is &lt;i&gt;looping");
        }
        inspect(page, "freezes");
        page.locator("#freezes tr", new Page.LocatorOptions().setHasText(agent.name()))
                .locator("button")
                .click();
        assertThat(watcher.locator("#frozen")).not().containsText(agent.name());
    }

    @Test
    void theEditorReplaysItsTextBeforeItIsPublished() {
        Agent tried = nodgate.newAgent("tried");
        String policy =
                "name: %s\nagents: [%1$s]\nmode: shadow\ntools:\n  get_order: approve\n".formatted(tried.name());
        nodgate.apply(policy);
        operator.awaitTrail(tried.ask("get_order", "{'id':'<b>4411</b>'}").id(), "action.judged allowed");
        Page page = signIn("/policies/" + tried.name(), DESKTOP);

        page.getByLabel("The policy's text").fill(policy + "  send: auto\n");
        page.getByText("Replay on the last 7 days").click();

        assertThat(page.locator(".replay")).containsText("0 loosened and 1 tightened");
        assertThat(page.locator(".replay")).containsText("<b>4411</b>");
        assertThat(page.locator("#shadow")).containsText("get_order");
        inspect(page, "replay");
        assertThat(operator.get("/policies/" + tried.name()).text("version")).isEqualTo("1");
    }
}
