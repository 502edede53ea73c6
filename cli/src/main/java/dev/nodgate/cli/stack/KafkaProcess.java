package dev.nodgate.cli.stack;

import static java.util.stream.Collectors.joining;

import dev.nodgate.cli.provision.KafkaProvisioner;
import dev.nodgate.evidence.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** How the broker is configured and started. */
public final class KafkaProcess {
    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=%6$d
            controller.quorum.voters=%7$s
            listeners=CLIENTS://%1$s:%2$d,CONTROLLER://%1$s:%3$d
            controller.listener.names=CONTROLLER
            inter.broker.listener.name=CLIENTS
            # Relative to the broker's working directory, since a comma in a path would split it.
            log.dirs=../kafka

            # An agent on this machine must not be able to forge a decision, through either port.
            listener.security.protocol.map=CLIENTS:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT
            sasl.enabled.mechanisms=PLAIN
            sasl.mechanism.inter.broker.protocol=PLAIN
            sasl.mechanism.controller.protocol=PLAIN
            listener.name.clients.plain.sasl.jaas.config=%4$s;
            listener.name.controller.plain.sasl.jaas.config=%4$s;
            authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
            super.users=User:%5$s
            auto.create.topics.enable=false

            log.segment.bytes=134217728
            offsets.topic.replication.factor=1

            # A restart after a kill waits out the old session.
            broker.session.timeout.ms=2000
            broker.heartbeat.interval.ms=500
            controller.quorum.election.timeout.ms=200
            controller.quorum.append.linger.ms=0
            controlled.shutdown.enable=false
            metadata.max.idle.interval.ms=0

            num.network.threads=2
            num.io.threads=2
            background.threads=2
            socket.send.buffer.bytes=-1
            socket.receive.buffer.bytes=-1
            log.cleaner.dedupe.buffer.size=2097152
            metric.reporters=
            """;

    private KafkaProcess() {}

    /** The cluster has the ports of each broker's stack, this one's among them. */
    public static ProcessBuilder of(Stack stack, List<Ports> cluster) throws IOException {
        String voters = cluster.stream()
                .map(node -> (cluster.indexOf(node) + 1) + "@" + Host.LOOPBACK + ":" + node.kafkaController())
                .collect(joining(","));
        var login = new StringBuilder(stack.kafkaLogin(KafkaProvisioner.ADMIN));
        for (String principal : KafkaProvisioner.principals()) {
            login.append(" user_%s=\"%s\"".formatted(principal, stack.secrets().kafka(principal)));
        }
        Path settings = stack.data().run().resolve("kafka.properties");
        PrivateFiles.write(
                settings,
                String.format(
                        Locale.ROOT,
                        SETTINGS,
                        Host.LOOPBACK,
                        stack.ports().kafka(),
                        stack.ports().kafkaController(),
                        login,
                        KafkaProvisioner.ADMIN,
                        cluster.indexOf(stack.ports()) + 1,
                        voters));
        return stack.process(Jvm.command(
                stack.data(),
                Part.KAFKA,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd HH:mm:ss",
                "-cp",
                Host.commandJar().toString(),
                KafkaBroker.class.getName(),
                settings.toString()));
    }
}
