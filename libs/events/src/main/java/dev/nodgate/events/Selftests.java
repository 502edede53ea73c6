package dev.nodgate.events;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Self-tests are known by their policy, which only an admin can publish, and not by a name that any agent could take. */
public final class Selftests {
    public static final String POLICY_PREFIX = "nodgate-selftest-";

    private Selftests() {}

    public static boolean ranUnder(@Nullable List<String> policies) {
        return policies != null && policies.stream().anyMatch(policy -> policy.startsWith(POLICY_PREFIX));
    }
}
