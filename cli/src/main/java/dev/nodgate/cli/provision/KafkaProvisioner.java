package dev.nodgate.cli.provision;

import dev.nodgate.events.Service;
import dev.nodgate.events.Topic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

/** Creates the topics, each with one writer and its readers. A service's principal is its name. */
public final class KafkaProvisioner {
    public static final String ADMIN = "admin";

    /** Reads the public topics, in consumer groups whose names start with its own. */
    public static final String READER = "reader";

    private KafkaProvisioner() {}

    public static List<String> principals() {
        return Stream.concat(
                        Stream.of(ADMIN, READER),
                        Arrays.stream(Service.values()).map(Service::word))
                .toList();
    }

    public static String nameOf(Topic topic) {
        return Topic.DEFAULT_PREFIX + topic.word();
    }

    /** Can be repeated. */
    public static void provision(Map<String, String> adminSettings) throws InterruptedException, ExecutionException {
        try (Admin admin = Admin.create(new HashMap<String, Object>(adminSettings))) {
            admin.createAcls(acls()).all().get();
            Set<String> existing = admin.listTopics().names().get();
            admin.createTopics(Arrays.stream(Topic.values())
                            .filter(topic -> !existing.contains(nameOf(topic)))
                            .map(KafkaProvisioner::describe)
                            .toList())
                    .all()
                    .get();
        }
    }

    /** Nothing expires by time, since the audit service may not have stored it yet. */
    private static NewTopic describe(Topic topic) {
        return new NewTopic(nameOf(topic), Optional.of(1), Optional.empty())
                .configs(Map.of(
                        TopicConfig.RETENTION_MS_CONFIG,
                        "-1",
                        TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                        String.valueOf(Topic.MAX_RECORD_BYTES)));
    }

    private static List<AclBinding> acls() {
        var acls = new ArrayList<AclBinding>();
        for (Topic topic : Topic.values()) {
            var resource = new ResourcePattern(ResourceType.TOPIC, nameOf(topic), PatternType.LITERAL);
            acls.add(allow(topic.writer().word(), AclOperation.WRITE, resource));
            for (Service reader : topic.readers()) acls.add(allow(reader.word(), AclOperation.READ, resource));
            if (topic.isPublic()) acls.add(allow(READER, AclOperation.READ, resource));
            acls.add(allow(Service.AUDIT.word(), AclOperation.DELETE, resource));
        }
        acls.add(allow(
                READER, AclOperation.READ, new ResourcePattern(ResourceType.GROUP, READER, PatternType.PREFIXED)));
        return acls;
    }

    private static AclBinding allow(String principal, AclOperation operation, ResourcePattern resource) {
        return new AclBinding(
                resource, new AccessControlEntry("User:" + principal, "*", operation, AclPermissionType.ALLOW));
    }
}
