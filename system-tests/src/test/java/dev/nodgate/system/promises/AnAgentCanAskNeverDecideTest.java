package dev.nodgate.system.promises;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.provision.KafkaProvisioner;
import dev.nodgate.events.Service;
import dev.nodgate.events.Topic;
import dev.nodgate.system.support.Http;
import dev.nodgate.system.support.Operations;
import dev.nodgate.system.support.Replica;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.sql.DriverManager;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class AnAgentCanAskNeverDecideTest extends SystemTest {
    private final String agentToken = nodgate.data().gate().token();

    @Test
    void theAgentTokenOpensNoOperatorEndpoint() {
        Reply asked = agent.askForRefund();
        String decision = "{\"verdict\":\"approve\",\"params_hash\":\"" + asked.text("params_hash") + "\"}";
        int tried = 0;

        for (Service service : EnumSet.complementOf(EnumSet.of(Service.GATE))) {
            Http anonymous = Http.at(nodgate.ports().url(service));
            for (var path :
                    anonymous.get("/q/openapi?format=json").json().get("paths").properties()) {
                if (path.getKey().equals("/api/v1/sign-in-method")) continue;
                for (var operation : path.getValue().properties()) {
                    String method = operation.getKey().toUpperCase(Locale.ROOT);
                    String target = path.getKey().replaceAll("\\{\\w+}", asked.id());
                    for (Http caller : List.of(anonymous, anonymous.bearing(agentToken))) {
                        assertThat(caller.send(method, target, decision).status())
                                .as(method + " " + target)
                                .isEqualTo(401);
                    }
                    tried++;
                }
            }
        }

        assertThat(tried).isGreaterThan(20);
        assertThat(operator.queued(asked.id()).outcome()).isEqualTo("pending");
    }

    @Test
    void fieldsThatClaimAVerdictChangeNothing() {
        Reply asked = agent.ask(
                "refund", "{'amount_usd':300}", "'status':'approved'", "'tier':'auto'", "'reason':'Pre-approved'");

        assertThat(asked.outcome()).isEqualTo("pending");
        assertThat(asked.json().get("warnings")).hasSize(2);
    }

    @Test
    void onlyTheApprovalServiceCanWriteADecisionToKafka() {
        Map<String, String> gate = nodgate.stack().kafkaSettings("gate");
        var guessed = new HashMap<>(gate);
        guessed.put("sasl.jaas.config", gate.get("sasl.jaas.config").replace("\"gate\"", "\"approval\""));
        Map<String, String> anonymous = Map.of("bootstrap.servers", gate.get("bootstrap.servers"));

        assertThat(refusalOf(gate)).isInstanceOf(TopicAuthorizationException.class);
        assertThat(refusalOf(nodgate.stack().kafkaSettings(KafkaProvisioner.READER)))
                .isInstanceOf(TopicAuthorizationException.class);
        assertThat(refusalOf(guessed)).isInstanceOf(SaslAuthenticationException.class);
        assertThat(refusalOf(anonymous)).isInstanceOf(KafkaException.class);
    }

    private Throwable refusalOf(Map<String, String> settings) {
        try (var producer = producerAs(settings)) {
            var forged = new ProducerRecord<String, String>(KafkaProvisioner.EMBEDDED.nameOf(Topic.DECISIONS), "{}");
            return Assertions.catchThrowable(() -> producer.send(forged).get()).getCause();
        }
    }

    @Test
    void theDatabaseNeedsAPasswordAndKeepsServicesApart() {
        assertThatThrownBy(() -> DriverManager.getConnection(nodgate.stack().jdbcUrl(), "postgres", "postgres"))
                .hasMessageContaining("password authentication failed");
        assertThatThrownBy(() -> nodgate.sqlAs(
                        DatabaseProvisioner.role(Service.GATE), "delete from operator_authority.approval_requests"))
                .hasMessageContaining("permission denied");
    }

    @Test
    void beingOnTheMachineIsNotEnoughToSignIn() {
        Http browser = Http.at(nodgate.ports().url(Service.DASHBOARD));
        String link = operator.signInLink();

        assertThat(browser.get("/").status()).isEqualTo(401);
        assertThat(browser.get("/changes").status()).isEqualTo(401);
        assertThat(browser.get("/sign-in?code=guess").status()).isEqualTo(401);
        assertThat(browser.with("X-Forwarded-For", "127.0.0.1").get(link).status())
                .isEqualTo(403);
        String cookie = browser.get(link).headers().firstValue("Set-Cookie").orElseThrow();
        assertThat(browser.get(link).status()).isEqualTo(401);

        Http signedIn = browser.with("Cookie", cookie.substring(0, cookie.indexOf(';')));
        var otherSite = new Operations(signedIn.with("Origin", "http://127.0.0.1:3000"));
        assertThat(signedIn.get("/").status()).isEqualTo(200);
        assertThat(otherSite.decide(agent.askForRefund(), "approve", "").outcome())
                .isEqualTo("403 cross_origin");
    }

    @Test
    void theGateTakesOnlyItsToken() {
        Http gate = Http.at(nodgate.ports().url(Service.GATE));

        for (Http caller : List.of(
                gate, gate.bearing(nodgate.data().dashboard().token()), gate.with("X-Forwarded-For", "127.0.0.1"))) {
            assertThat(agent.via(caller).ask("read", "{}").outcome()).isEqualTo("401 unauthorized");
        }
    }

    @Test
    void aGateWithNoTokenStartsOnlyIfToldWhomToTrust() throws IOException {
        try (var open = Replica.start(nodgate, Map.of("NODGATE_GATE_TOKEN", ""))) {
            assertThat(open.process().isAlive()).isFalse();
            assertThat(open.log()).content().contains("NODGATE_GATE_TRUST");
        }
        try (var trusting =
                Replica.start(nodgate, Map.of("NODGATE_GATE_TOKEN", "", "NODGATE_GATE_TRUST", "loopback"))) {
            assertThat(agent.via(Http.at(trusting.http().base()))
                            .ask("read", "{}")
                            .outcome())
                    .isEqualTo("allowed!");
        }
    }
}
