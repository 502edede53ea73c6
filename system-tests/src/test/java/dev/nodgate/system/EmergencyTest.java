package dev.nodgate.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.Service;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Operations;
import dev.nodgate.system.support.Replica;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.Slow;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EmergencyTest extends SystemTest {
    private static final String TOKEN = "kept-in-the-safe-for-emergencies";

    private Replica dashboardWithItsProviderDown(Instant until) throws IOException {
        return Replica.start(
                nodgate,
                Service.DASHBOARD,
                Map.of(
                        "NODGATE_DASHBOARD_OIDC_ISSUER",
                        Deployment.freePorts().url(Service.DASHBOARD).toString(),
                        "NODGATE_DASHBOARD_OIDC_CLIENT_ID",
                        "nodgate",
                        "NODGATE_DASHBOARD_OPERATOR_NAME",
                        "unused",
                        "NODGATE_DASHBOARD_EMERGENCY_TOKEN",
                        TOKEN,
                        "NODGATE_DASHBOARD_EMERGENCY_UNTIL",
                        until.toString()));
    }

    @Test
    void itFreezesAndDoesNothingElseAndSaysSo() throws IOException {
        String freeze = "/freezes/" + agent.name();
        assertThat(new Operations(operator.dashboard().bearing(TOKEN))
                        .send("PUT", freeze, "{'reason':'Off by default.'}")
                        .status())
                .isEqualTo(401);
        try (Replica dashboard = dashboardWithItsProviderDown(Instant.now().plus(Duration.ofDays(1)))) {
            var holder = new Operations(dashboard.http().bearing(TOKEN));
            Cli.succeed(
                    Map.of(
                            "NODGATE_DASHBOARD_URL",
                            dashboard.http().base().toString(),
                            "NODGATE_OPERATOR_TOKEN",
                            TOKEN),
                    Host.script().toString(),
                    "freeze",
                    agent.name(),
                    "--reason",
                    "Looping.");

            await().until(() -> agent.ask("read", "{}").outcome().equals("blocked"));
            assertThat(List.of(
                            holder.send("DELETE", freeze, ""),
                            holder.get("/approvals"),
                            holder.send("POST", "/grants", "{}"),
                            holder.dashboard().get("/")))
                    .extracting(Reply::status)
                    .containsOnly(403);
            await().until(() ->
                    operator.get("/audit?operator=EMERGENCY+CREDENTIAL").body().contains(agent.name()));
            assertThat(dashboard.metrics()).contains("nodgate_dashboard_emergency_uses_total 5.0");
            assertThat(dashboard.log())
                    .content()
                    .contains("emergency credential was presented")
                    .doesNotContain(TOKEN);
        } finally {
            operator.send("DELETE", freeze, "");
        }
    }

    @Test
    @Slow
    void itExpires() throws IOException {
        try (Replica dashboard = dashboardWithItsProviderDown(Instant.now())) {
            assertThat(new Operations(dashboard.http().bearing(TOKEN))
                            .send("PUT", "/freezes/" + agent.name(), "{'reason':'Late.'}")
                            .body())
                    .contains("expired");
        }
    }
}
