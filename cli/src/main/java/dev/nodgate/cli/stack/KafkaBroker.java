package dev.nodgate.cli.stack;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** The broker's own process. Its one argument is its settings file. */
public final class KafkaBroker {
    /** Fixed, so that brokers agree on it. Their passwords are what keep two clusters apart. */
    private static final String CLUSTER_ID = "bm9kZ2F0ZS1lbWJlZGRlZA";

    private KafkaBroker() {}

    public static void main(String[] arguments) {
        try {
            Properties settings = Utils.loadProps(arguments[0]);
            formatOnce(
                    Path.of(settings.getProperty("log.dirs")).toAbsolutePath().normalize(),
                    Integer.parseInt(settings.getProperty("node.id")));
            var server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
            server.startup();
            Runtime.getRuntime().addShutdownHook(new Thread(server::shutdown));
            server.awaitShutdown();
        } catch (Exception e) {
            System.getLogger("kafka").log(System.Logger.Level.ERROR, "The broker could not start", e);
            // Its other threads would keep a broken process alive, and so keep it from being restarted.
            System.exit(1);
        }
    }

    private static void formatOnce(Path directory, int node) throws Exception {
        if (Files.exists(directory.resolve("meta.properties"))) return;
        new Formatter()
                .setPrintStream(System.out)
                .setNodeId(node)
                .setClusterId(CLUSTER_ID)
                .setReleaseVersion(MetadataVersion.latestProduction())
                .setControllerListenerName("CONTROLLER")
                .addDirectory(directory.toString())
                .setMetadataLogDirectory(directory.toString())
                .run();
    }
}
