package dev.nodgate.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.nodgate.api.PolicyView;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.PolicySource;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Puts the policies that {@code up} was given in force, or on a first start the starter policy. */
record StartingPolicies(OperatorClient operator) {
    private static final String STARTER = "starter";

    /** Returns the authority version that includes them. */
    long install(List<PolicySource> given) throws IOException {
        String starter = Resources.toString(Resources.getResource("policies/" + STARTER + ".yaml"), UTF_8);
        Map<String, String> stored =
                operator.policies().stream().collect(Collectors.toMap(PolicyView::name, PolicyView::source));
        if (given.isEmpty() && operator.authorityVersion() == 0) apply(STARTER, starter);
        for (PolicySource file : given) {
            if (!file.source().equals(stored.get(file.policy().name())))
                apply(file.policy().name(), file.source());
        }
        // Once edited, it is the user's own.
        boolean replacesStarter = !given.isEmpty()
                && given.stream().noneMatch(file -> file.policy().name().equals(STARTER));
        if (replacesStarter && starter.equals(stored.get(STARTER))) operator.deletePolicy(STARTER);
        return operator.authorityVersion();
    }

    private void apply(String name, String source) {
        System.out.printf(
                "  policy %s applied as version %d%n",
                name, operator.applyPolicy(name, source).version());
    }
}
