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

/** Puts the policies that {@code up} was given in force, or on a first start the starter policies; and the demo's. */
record StartingPolicies(OperatorClient operator) {
    private static final List<String> STARTERS = List.of("starter", "coding");
    private static final String DEMO = "lemonade";

    /** Returns the authority version that includes them. */
    long install(List<PolicySource> given) throws IOException {

        Map<String, String> stored =
                operator.policies().stream().collect(Collectors.toMap(PolicyView::name, PolicyView::source));
        if (given.isEmpty() && operator.authorityVersion() == 0) {
            for (String starter : STARTERS) apply(starter, bundled(starter));
        }
        if (!stored.containsKey(DEMO)) apply(DEMO, bundled(DEMO));
        for (PolicySource file : given) {
            if (!file.source().equals(stored.get(file.policy().name())))
                apply(file.policy().name(), file.source());
        }
        for (String starter : STARTERS) {
            boolean replaced = !given.isEmpty()
                    && given.stream().noneMatch(file -> file.policy().name().equals(starter));
            // Once edited, it is the user's own.
            if (replaced && bundled(starter).equals(stored.get(starter))) operator.deletePolicy(starter);
        }
        return operator.authorityVersion();
    }

    private static String bundled(String name) throws IOException {
        return Resources.toString(Resources.getResource("policies/" + name + ".yaml"), UTF_8);
    }

    private void apply(String name, String source) {
        System.out.printf(
                "  policy %s applied as version %d%n",
                name, operator.applyPolicy(name, source).version());
    }
}
