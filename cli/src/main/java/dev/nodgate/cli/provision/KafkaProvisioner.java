package dev.nodgate.cli.provision;

import static java.util.stream.Collectors.joining;

import dev.nodgate.events.Service;
import dev.nodgate.events.Topic;
import dev.nodgate.policy.shell.ShellWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** Creates the topics, each with one writer and its readers. A service's user is its name, after the user prefix. */
public record KafkaProvisioner(String topicPrefix, String userPrefix, short replicas) {
    public static final KafkaProvisioner EMBEDDED = new KafkaProvisioner(Topic.DEFAULT_PREFIX, "", (short) 1);
    public static final String ADMIN = "admin";

    /** Reads the public topics, in consumer groups whose names start with its own. */
    public static final String READER = "reader";

    private static final String CONNECTION = " --bootstrap-server \"$BROKERS\" --command-config \"$ADMIN_CONFIG\"";

    public static List<String> principals() {
        return Stream.concat(
                        Stream.of(ADMIN, READER),
                        Arrays.stream(Service.values()).map(Service::word))
                .toList();
    }

    public String nameOf(Topic topic) {
        return topicPrefix + topic.word();
    }

    /** Can be repeated. */
    public void provision(Map<String, String> adminSettings) throws InterruptedException, ExecutionException {
        try (Admin admin = Admin.create(new HashMap<String, Object>(adminSettings))) {
            admin.createAcls(acls()).all().get();
            Set<String> existing = admin.listTopics().names().get();
            admin.createTopics(topics().stream()
                            .filter(topic -> !existing.contains(topic.name()))
                            .toList())
                    .all()
                    .get();
        }
    }

    /** The same, as commands of Kafka's own tools. */
    public String script() {
        return Stream.concat(
                        topics().stream().map(KafkaProvisioner::command),
                        acls().stream().map(KafkaProvisioner::command))
                .collect(joining("\n", "", "\n"));
    }

    /** Nothing expires by time or size, since the audit service may not have stored it yet. */
    private List<NewTopic> topics() {
        // With fewer than three copies, only the disk makes an acknowledgement true.
        boolean replicated = replicas >= 3;
        var settings = new TreeMap<>(Map.of(
                TopicConfig.CLEANUP_POLICY_CONFIG,
                TopicConfig.CLEANUP_POLICY_DELETE,
                TopicConfig.RETENTION_MS_CONFIG,
                "-1",
                TopicConfig.RETENTION_BYTES_CONFIG,
                "-1",
                TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                String.valueOf(Topic.MAX_RECORD_BYTES),
                TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG,
                "false",
                TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG,
                replicated ? "2" : "1"));
        if (!replicated) settings.put(TopicConfig.FLUSH_MESSAGES_INTERVAL_CONFIG, "1");
        return Arrays.stream(Topic.values())
                .map(topic -> new NewTopic(nameOf(topic), 1, replicas).configs(settings))
                .toList();
    }

    private List<AclBinding> acls() {
        var acls = new ArrayList<AclBinding>();
        for (Topic topic : Topic.values()) {
            var resource = new ResourcePattern(ResourceType.TOPIC, nameOf(topic), PatternType.LITERAL);
            acls.add(allow(topic.writer().word(), AclOperation.WRITE, resource));
            for (Service reader : EnumSet.copyOf(topic.readers()))
                acls.add(allow(reader.word(), AclOperation.READ, resource));
            if (topic.isPublic()) acls.add(allow(READER, AclOperation.READ, resource));
            acls.add(allow(Service.AUDIT.word(), AclOperation.DELETE, resource));
        }
        acls.add(allow(
                READER,
                AclOperation.READ,
                new ResourcePattern(ResourceType.GROUP, userPrefix + READER, PatternType.PREFIXED)));
        return acls;
    }

    private AclBinding allow(String user, AclOperation operation, ResourcePattern resource) {
        return new AclBinding(
                resource, new AccessControlEntry("User:" + userPrefix + user, "*", operation, AclPermissionType.ALLOW));
    }

    private static String command(NewTopic topic) {
        return "kafka-topics.sh" + CONNECTION + " --create --if-not-exists --topic " + ShellWords.quote(topic.name())
                + " --partitions " + topic.numPartitions() + " --replication-factor " + topic.replicationFactor()
                + topic.configs().entrySet().stream()
                        .map(setting -> " --config " + setting)
                        .collect(joining());
    }

    private static String command(AclBinding acl) {
        ResourcePattern resource = acl.pattern();
        return "kafka-acls.sh" + CONNECTION + " --add --allow-principal "
                + ShellWords.quote(acl.entry().principal()) + " --operation "
                + acl.entry().operation() + " --"
                + resource.resourceType().name().toLowerCase(Locale.ROOT) + " " + ShellWords.quote(resource.name())
                + " --resource-pattern-type " + resource.patternType();
    }
}
