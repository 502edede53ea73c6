package dev.nodgate.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives a test the deployment that all tests share, with a second gate replica. */
@ExtendWith(SystemTest.Shared.class)
public abstract class SystemTest {
    private static Running running;

    protected final Deployment nodgate = running.deployment();
    protected final Http secondGate = running.replica().http();
    protected final Operations operator = nodgate.operator();
    protected final Agent agent = nodgate.newAgent("test");

    private record Running(Deployment deployment, Replica replica) {
        static Running start() throws IOException {
            Awaitility.setDefaultTimeout(Duration.ofSeconds(90));
            Awaitility.setDefaultPollDelay(Duration.ZERO);
            Awaitility.setDefaultPollInterval(Duration.ofMillis(50));
            if (Boolean.getBoolean("nodgate.packaged")) finishBuild();
            var deployment = new Deployment().up();
            try {
                for (String policy : List.of("tests", "drill")) {
                    deployment.apply(Resources.toString(Resources.getResource("policies/" + policy + ".yaml"), UTF_8));
                }
                return new Running(deployment, Replica.start(deployment, Map.of()));
            } catch (RuntimeException e) {
                deployment.close();
                throw e;
            }
        }

        /** Otherwise the nodgate script would build again, replacing jars that this JVM has open. Whichever fork comes first does it. */
        private static void finishBuild() throws IOException {
            Path target = Host.home().resolve("cli/target");
            try (var file = FileChannel.open(
                            target.resolve("finish.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                    var unused = file.lock()) {
                long mavenStart = Instant.parse(System.getProperty("nodgate.build-started"))
                        .toEpochMilli();
                if (target.resolve("built").toFile().lastModified() > mavenStart) return;
                Cli.Result marked = Cli.startCommand(
                                Map.of(),
                                List.of(Host.home()
                                        .resolve("scripts/finish-build")
                                        .toString()))
                        .finish();
                assertThat(marked.status()).as(marked.output()).isZero();
            }
        }

        void close() {
            replica.close();
            try {
                deployment.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static final class Shared implements BeforeAllCallback {
        @Override
        public void beforeAll(ExtensionContext context) throws IOException {
            if (running != null) return;
            running = Running.start();
            // With several forks, JUnit's own root context ends after each class.
            Runtime.getRuntime().addShutdownHook(new Thread(running::close));
        }
    }

    /** One that only the starter policies cover. */
    protected final Agent coder = nodgate.newAgent("coder");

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

    protected void sqlAs(String role, String statement) throws SQLException {
        nodgate.sqlAs(role, statement);
    }
}
