package dev.nodgate.system.compose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.sun.net.httpserver.HttpServer;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.Service;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Build;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Http;
import dev.nodgate.system.support.Installed;
import dev.nodgate.system.support.Operations;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.yaml.snakeyaml.Yaml;

/** The package under the compose file's settings, and what an SRE sees of it. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs many loopback addresses")
class ComposeTest {
    private static final Pattern METRIC = Pattern.compile("\\b(nodgate|jvm)_\\w+");
    private static final Queue<String> spans = new ConcurrentLinkedQueue<>();

    private static HttpServer collector;
    private static ComposeFile file;
    private static Processes compose;
    private static Operations operator;
    private static Agent agent;
    private static String approved;

    @BeforeAll
    static void startAndApproveOneCall() throws Exception {
        Build.finish();
        assumeTrue(Host.hasProgram("docker-compose"), "scripts/test installs it");
        collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/v1/traces", export -> {
            spans.add(new String(export.getRequestBody().readAllBytes(), StandardCharsets.ISO_8859_1));
            export.sendResponseHeaders(200, -1);
            export.close();
        });
        collector.start();
        Path directory = Files.createTempDirectory(Deployment.SCRATCH, "compose");
        file = ComposeFile.resolve(
                directory,
                Map.of(
                        "OTEL_EXPORTER_OTLP_ENDPOINT",
                        "http://127.0.0.1:" + collector.getAddress().getPort()));
        compose = new Processes(file, directory);
        operator = new Operations(
                Http.at(compose.dashboard().url()).bearing(compose.dashboard().token()));
        agent = new Agent(
                "support-7",
                Http.at(compose.gate().url()).bearing(compose.gate().token()));
        await().until(() -> agent.ask("get_order", "{}").outcome().equals("allowed!"));
        approved = operator.approve(agent, agent.ask("refund", "{'amount_usd':300,'note':'private words'}"));
        assertThat(agent.claim(approved, "refund", "{'amount_usd':300,'note':'private words'}")
                        .outcome())
                .isEqualTo("claimed!");
    }

    @AfterAll
    static void stop() {
        if (compose != null) compose.close();
        if (collector != null) collector.stop(0);
    }

    @Test
    void itIsHealthyLogsEachStepAndCanBeProvisionedAgain() throws IOException {
        compose.finish("provision");
        compose.finish("demo");
        assertThat(operator.get("/policies/starter").text("version")).isEqualTo("1");
        Cli.succeed(
                Map.of("QUARKUS_HTTP_HOST", compose.address("gate")),
                Installed.directory().resolve("deploy/healthcheck").toString());
        operator.awaitTrail(
                approved,
                "action.judged pending",
                "approval.queued pending",
                "approval.decided approved",
                "action.claimed claimed");
        await().until(() -> operator.get("/audit/checkpoint").status() == 200);
    }

    @Test
    void whatProvisionPrintsSetsUpAnotherDatabase() throws SQLException {
        String printed = Cli.succeed(Map.of(), Host.script().toString(), "provision", "--print", "--only", "postgres");
        try (Connection admin = compose.connectAsAdmin("postgres");
                Statement sql = admin.createStatement()) {
            sql.execute(printed.replaceAll("(?m)^\\\\password .*", ""));
            ResultSet schemas = sql.executeQuery(
                    "select from pg_namespace where nspowner::regrole::text like 'nodgate%owner' having count(*) = 5");
            assertThat(schemas.next()).isTrue();
        }
        assertThat(Cli.run("provision").output()).contains("set POSTGRES_URL");
    }

    @Test
    void everyMetricThatAnAlertPanelOrPageNamesIsExported() throws IOException {
        var exported = new HashSet<String>();
        for (Service service : Service.values()) {
            String metrics =
                    Http.at(compose.url(service.word(), 9000)).get("/q/metrics").body();
            assertThat(metrics).doesNotContain(agent.name(), approved);
            exported.addAll(namesIn(metrics));
            assertThat(Http.at(compose.url(service.word(), 8080))
                            .get("/q/metrics")
                            .body())
                    .doesNotContain("jvm_memory");
        }
        for (String reader : List.of(
                "deploy/prometheus/alerts.yml", "deploy/grafana/dashboards/nodgate.json", "docs/operating.md")) {
            assertThat(namesIn(Files.readString(Host.home().resolve(reader))))
                    .as(reader)
                    .isNotEmpty()
                    .isSubsetOf(exported);
        }
        assertThat(Http.at(compose.url("approval", 9000)).get("/q/metrics").body())
                .contains("nodgate_approval_decisions_seconds_count{outcome=\"approved\"} 1");
    }

    @Test
    void everyAlertHasARunbookEntry() throws IOException {
        List<String> headings = Pattern.compile("alert: (\\w+)")
                .matcher(Files.readString(Host.home().resolve("deploy/prometheus/alerts.yml")))
                .results()
                .map(alert -> "### " + alert.group(1))
                .toList();
        assertThat(Files.readAllLines(Host.home().resolve("docs/operating.md"))).containsAll(headings);
    }

    @Test
    void logsAreJsonWithTheActionsIdAndNoSecretOrParameter() throws IOException {
        for (String service : List.of("gate", "approval")) {
            List<String> lines = Files.readAllLines(compose.log(service));
            assertThat(lines)
                    .filteredOn(line -> line.contains(approved))
                    .isNotEmpty()
                    .allSatisfy(line -> assertThat(Wire.read(line.getBytes(UTF_8), JsonNode.class)
                                    .at("/mdc/action_id")
                                    .asText())
                            .isEqualTo(approved));
        }
        List<String> secrets = file.variables().values().stream()
                .filter(value -> value.length() >= 64)
                .toList();
        for (Service service : Service.values())
            assertThat(Files.readString(compose.log(service.word())))
                    .doesNotContain(secrets)
                    .doesNotContain("private words");
    }

    @Test
    void aTraceWithTheActionsIdFollowsItAcrossKafka() {
        String traceId = new String(HexFormat.of().parseHex(approved.replace("-", "")), StandardCharsets.ISO_8859_1);
        Map<String, List<String>> expected = Map.of(
                "gate", List.of("publish action.judged", "process approval.decided", "publish action.claimed"),
                "approval", List.of("process action.judged", "publish approval.queued", "publish approval.decided"),
                "audit", List.of("process action.judged", "process approval.decided"),
                "notify", List.of("process approval.queued"));
        await().untilAsserted(() -> expected.forEach((service, names) -> assertThat(spans.stream()
                        .filter(export -> export.contains("nodgate-" + service) && export.contains(traceId))
                        .collect(joining()))
                .contains(names)
                .doesNotContain("private words")));
    }

    @Test
    void theChartGivesEachServiceWhatTheComposeFileDoes() {
        assumeTrue(Host.hasProgram("helm"), "scripts/test installs it");
        Path helm = Host.home().resolve("deploy/helm");
        var chart = new HashMap<String, JsonNode>();
        for (Object document : new Yaml()
                .loadAll(Cli.succeed(
                        Map.of(),
                        "helm",
                        "template",
                        helm.resolve("nodgate").toString(),
                        "--values",
                        helm.resolve("example-values.yaml").toString()))) {
            JsonNode container = Wire.mapper().valueToTree(document).at("/spec/template/spec/containers/0");
            if (!container.isMissingNode()) chart.put(container.get("name").asText(), container.get("env"));
        }
        assertThat(chart).hasSize(Service.values().length + 1);
        chart.forEach((name, variables) -> {
            Map<String, String> given =
                    Maps.filterValues(file.services().get(name).environment(), value -> value != null);
            assertThat(variables.findValuesAsText("name"))
                    .as(name)
                    .containsAll(Sets.filter(
                            given.keySet(),
                            variable -> !variable.matches(
                                    "OTEL_.*|NODGATE_DASHBOARD_(PUBLISHED_ON_LOOPBACK|OPERATOR_TOKEN|DEMO_TOKEN)")));
            for (JsonNode variable : variables) {
                String secret = file.variables()
                        .get(variable.at("/valueFrom/secretKeyRef/key").asText());
                if (variable.has("valueFrom"))
                    assertThat(given.getOrDefault(variable.get("name").asText(), given.get("KAFKA_SASL_JAAS_CONFIG")))
                            .as("%s: %s", name, variable)
                            .contains(secret);
            }
        });
    }

    private static Set<String> namesIn(String text) {
        return METRIC.matcher(text).results().map(name -> name.group()).collect(Collectors.toSet());
    }
}
