package dev.nodgate.system.pages;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ScreenshotCaret;
import dev.nodgate.api.ApprovalView;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.SystemTest;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Gives a test Chromium, and fails it on any script error or breach of the content security policy. */
public abstract class PageTest extends SystemTest {
    protected static final int DESKTOP = 1280;
    static final int PHONE = 390;

    private static Browser browser;

    private final List<String> pageErrors = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void launch() {
        String path = requireNonNullElse(System.getenv("NODGATE_TEST_BROWSER"), "");
        assumeTrue(!path.isEmpty(), "scripts/test finds the browser");
        if (browser != null) return;
        // Its driver, and with it the browser, ends when this JVM does.
        Playwright playwright = Playwright.create();
        browser = playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(Path.of(path)));
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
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

    protected Page open(String address, int width) {
        Page page = browser.newContext(new Browser.NewContextOptions()
                        .setViewportSize(width, 850)
                        .setHasTouch(width == PHONE))
                .newPage();
        page.onPageError(pageErrors::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) pageErrors.add(message.text());
        });
        page.navigate(address);
        return page;
    }

    Page signIn(String path, int width) {
        Page page = open(operator.signInLink(), width);
        go(page, path);
        return page;
    }

    protected void go(Page page, String path) {
        page.navigate(URI.create(page.url()).resolve(path).toString());
        assertThat(page.locator("#connection")).hasText("Live");
    }

    protected static Locator button(Page page, String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** At both widths: takes a screenshot, and checks that nothing overflows. Then axe must find nothing serious. */
    protected static void inspect(Page page, String name) {
        int original = page.viewportSize().width;
        for (int width : List.of(DESKTOP, PHONE)) {
            page.setViewportSize(width, 850);
            page.screenshot(new Page.ScreenshotOptions()
                    .setFullPage(true)
                    .setCaret(ScreenshotCaret.INITIAL)
                    .setPath(Deployment.SCRATCH.resolve(name + "-" + width + ".png")));
            assertThat(page.evaluate("document.documentElement.scrollWidth"))
                    .as(name)
                    .isEqualTo(width);
        }
        assertThat(new AxeBuilder(page).analyze().getViolations())
                .filteredOn(rule -> Set.of("serious", "critical").contains(rule.getImpact()))
                .extracting(rule -> name + ": " + rule.getId() + " at "
                        + rule.getNodes().get(0).getHtml())
                .isEmpty();
        page.setViewportSize(original, 850);
    }
}
