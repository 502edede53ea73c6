package dev.nodgate.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.nodgate.system.compose.ComposeFile;
import dev.nodgate.system.compose.Composition;
import dev.nodgate.system.compose.Containers;
import dev.nodgate.system.compose.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives a test the deployment that all tests share, with a second gate replica. */
@ExtendWith(SystemTest.Shared.class)
public abstract class SystemTest {
    private static Running running;

    protected final Deployment nodgate = running.deployment();
    protected final Http secondGate = running.secondGate();
    protected final Operations operator = nodgate.operator();
    protected final Agent agent = nodgate.newAgent("test");
    /** One that only the starter policies cover. */
    protected final Agent coder = nodgate.newAgent("coder");

    private record Running(Deployment deployment, Http secondGate, AutoCloseable rest) {
        static Running start() throws Exception {
            Build.finish();
            Running started = switch (System.getProperty("nodgate.composed", "no")) {
                case "containers" -> composed(new Containers(composeFile()));
                case "processes" ->
                    composed(new Processes(composeFile(), Files.createTempDirectory(Deployment.SCRATCH, "compose")));
                default -> embedded();
            };
            // With several forks, JUnit's own root context ends after each class.
            Runtime.getRuntime().addShutdownHook(new Thread(started::close));
            for (String policy : List.of("tests", "drill"))
                started.deployment()
                        .apply(Resources.toString(Resources.getResource("policies/" + policy + ".yaml"), UTF_8));
            started.deployment().awaitAuthority(started.secondGate());
            return started;
        }

        private static Running embedded() throws IOException {
            var deployment = new Deployment().up();
            Replica replica = Replica.start(deployment, Map.of());
            return new Running(deployment, replica.http(), () -> {
                replica.close();
                deployment.close();
            });
        }

        private static ComposeFile composeFile() throws IOException {
            return ComposeFile.resolve(
                    Deployment.SCRATCH,
                    Map.of("NODGATE_DASHBOARD_OPERATOR_NAME", "local:" + System.getProperty("user.name")));
        }

        /** The compose file has one gate. */
        private static Running composed(Composition composition) throws IOException {
            Deployment deployment = Deployment.of(composition);
            return new Running(deployment, deployment.gate(), composition);
        }

        void close() {
            try {
                rest.close();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static final class Shared implements BeforeAllCallback {
        @Override
        public void beforeAll(ExtensionContext context) throws Exception {
            if (running == null) running = Running.start();
        }
    }

    /** The same agent, on alternate replicas. */
    protected Agent onReplica(int number) {
        return number % 2 == 0 ? agent : agent.via(secondGate);
    }

    protected KafkaProducer<String, String> producerAs(Map<String, String> settings) {
        var config = new HashMap<String, Object>(settings);
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 4000);
        config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false);
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }
}
