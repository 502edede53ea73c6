package dev.nodgate.cli.commands;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.provision.KafkaProvisioner;
import dev.nodgate.events.Topic;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "provision",
        description = {
            "Create the topics, ACLs, schemas and roles on your own Kafka and PostgreSQL. Can be repeated.",
            "It reads POSTGRES_URL, POSTGRES_USER, POSTGRES_PASSWORD, a POSTGRES_PASSWORD_ROLE for each role, and KAFKA_* settings."
        })
public final class Provision implements Callable<Integer> {
    enum Target {
        POSTGRES,
        KAFKA
    }

    private static final String KAFKA = "KAFKA_";

    @Option(names = "--print", description = "Change nothing, and print the SQL and commands for an administrator.")
    private boolean print;

    @Option(names = "--only", paramLabel = "PART", description = "postgres or kafka.")
    private @Nullable Target only;

    @Option(names = "--replicas", paramLabel = "N", description = "Copies of each topic (3).")
    private short replicas = 3;

    @Option(
            names = "--topic-prefix",
            paramLabel = "TEXT",
            description = "As the services' NODGATE_TOPIC_PREFIX (nodgate.).")
    private String topicPrefix = Topic.DEFAULT_PREFIX;

    @Option(
            names = "--user-prefix",
            paramLabel = "TEXT",
            description = "What Kafka's users have before gate, audit and so on.")
    private String userPrefix = "";

    @Override
    public Integer call() throws InterruptedException {
        if (replicas < 1) throw Failure.wrongUse("--replicas must be at least 1");
        if (!topicPrefix.matches("[\\w.-]+"))
            throw Failure.wrongUse("--topic-prefix must be letters, digits, dots, hyphens and underscores");
        if (only != Target.KAFKA) postgres();
        if (only != Target.POSTGRES) kafka();
        return 0;
    }

    private void postgres() {
        if (print) {
            System.out.println("-- For psql, in Nodgate's database.\n" + DatabaseProvisioner.script());
            DatabaseProvisioner.roles().forEach(role -> System.out.println("\\password " + role));
            return;
        }
        String url = required("POSTGRES_URL");
        Map<String, String> passwords = Maps.toMap(
                DatabaseProvisioner.roles(),
                role -> required(role.replace("nodgate", "POSTGRES_PASSWORD").toUpperCase(Locale.ROOT)));
        if (!url.startsWith("jdbc:postgresql:"))
            throw Failure.wrongUse("POSTGRES_URL must be like jdbc:postgresql://HOST/DATABASE");
        try (Connection admin = DriverManager.getConnection(
                url,
                System.getenv().getOrDefault("POSTGRES_USER", DatabaseProvisioner.ADMIN),
                required("POSTGRES_PASSWORD"))) {
            DatabaseProvisioner.provision(admin, role -> requireNonNull(passwords.get(role)));
        } catch (SQLException e) {
            throw new Failure("PostgreSQL: " + e.getMessage());
        }
        System.out.println("PostgreSQL has the schemas and roles.");
    }

    private void kafka() throws InterruptedException {
        var provisioner = new KafkaProvisioner(topicPrefix, userPrefix, replicas);
        if (print) {
            System.out.print("# For a shell, with BROKERS and ADMIN_CONFIG set.\n" + provisioner.script());
            return;
        }
        required(KAFKA + "BOOTSTRAP_SERVERS");
        var settings = new HashMap<String, String>();
        System.getenv().forEach((name, value) -> {
            if (name.startsWith(KAFKA))
                settings.put(
                        name.substring(KAFKA.length()).toLowerCase(Locale.ROOT).replace('_', '.'), value);
        });
        try {
            provisioner.provision(settings);
        } catch (ExecutionException | KafkaException e) {
            throw new Failure("Kafka: " + Throwables.getRootCause(e).getMessage());
        }
        System.out.println("Kafka has the topics and ACLs.");
    }

    private static String required(String variable) {
        String value = System.getenv(variable);
        if (value == null || value.isEmpty()) throw Failure.wrongUse("set " + variable + ", or pass --print");
        return value;
    }
}
