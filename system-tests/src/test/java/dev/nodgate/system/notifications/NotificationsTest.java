package dev.nodgate.system.notifications;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.system.support.Operations;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestClassOrder;

/** Its cases share one deployment. As test classes of their own, they could land in two JVMs and start two. */
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
class NotificationsTest extends SystemTest {
    private static Outposts outposts;
    /** Asked first, so that it expires while other tests run. */
    private static Reply ignored;

    @BeforeAll
    static void start() throws IOException {
        outposts = new Outposts();
        Operations admin = outposts.deployment.up().operator();
        outposts.deployment.apply("""
                name: told
                agents: ["told-*"]
                drill: true
                tools:
                  wire: {tier: approve, dashboard_only: true}
                  hurry: {tier: approve, expiry: 40s}
                  wipe: block
                  sign: {tier: approve, approvers: {group: dashboard-admins, count: 2}}
                """);
        String mapping = "{'workspace':'T1','slack_user':'" + ClickCases.MEMBER + "','operator':'"
                + admin.get("/me").text("name") + "'}";
        await().untilAsserted(() ->
                assertThat(admin.send("POST", "/slack-users", mapping).body()).contains("\"lapsed\":false"));
        for (String route : List.of(
                "'hurry','to':'#urgent'",
                "'pay_*','to':'" + SlackStandIn.TROUBLED + "'",
                "'pay_*','to':'payments@example.com'")) {
            assertThat(admin.send("POST", "/notifications/routes", "{'tool':" + route + "}")
                            .status())
                    .isEqualTo(200);
        }
        ignored = outposts.deployment.newAgent("told").ask("hurry", "{}");
    }

    @AfterAll
    static void stop() throws IOException, InterruptedException {
        outposts.close();
    }

    @AfterEach
    void slacksLimitsWereKept() {
        assertThat(outposts.slack.breaches).isEmpty();
    }

    @Nested
    @Order(1)
    class Clicks extends ClickCases {
        Clicks() {
            super(outposts);
        }
    }

    @Nested
    @Order(2)
    class Deliveries extends DeliveryCases {
        Deliveries() {
            super(outposts, ignored);
        }
    }
}
