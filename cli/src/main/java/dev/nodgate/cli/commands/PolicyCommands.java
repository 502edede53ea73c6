package dev.nodgate.cli.commands;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.nodgate.api.Page;
import dev.nodgate.api.PolicyView;
import dev.nodgate.api.ShadowCount;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.PolicySource;
import dev.nodgate.policy.Policy;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "policy",
        description = "Check, test, replay and publish policy files; list and delete published ones.",
        subcommands = ReplayCommand.class)
public final class PolicyCommands {
    record Checked(String name, int tools, int tests) {}

    record Deleted(String deleted) {}

    record Tested(int passed, int failed, List<String> failures) {}

    @Command(description = "Check that the file is a valid policy.")
    void check(@Parameters(paramLabel = "FILE") Path file, @Mixin JsonOption output) {
        Policy policy = PolicySource.read(file).policy();
        var checked = new Checked(
                policy.name(),
                policy.namedTools().size() + policy.patterns().size(),
                policy.tests().size());
        output.print(
                checked,
                () -> "Policy %s is valid (tools: %d, tests: %d)."
                        .formatted(checked.name(), checked.tools(), checked.tests()));
    }

    @Command(description = "Run the file's own tests.")
    int test(@Parameters(paramLabel = "FILE") Path file, @Mixin JsonOption output) {
        Policy policy = PolicySource.read(file).policy();
        if (policy.tests().isEmpty()) throw new Failure(file + " has no tests; add some under \"tests\"");
        List<String> failures = policy.failingTests();
        var tested = new Tested(policy.tests().size() - failures.size(), failures.size(), failures);
        output.print(
                tested,
                () -> failures.stream().map(failure -> failure + "\n").collect(joining()) + tested.passed()
                        + " passed, " + tested.failed() + " failed");
        return failures.isEmpty() ? 0 : Failure.NEGATIVE;
    }

    @Command(description = "Publish the file as its policy's next version. Gates use it at once.")
    void apply(
            @Parameters(paramLabel = "FILE") Path file,
            @Option(names = "--if-absent", description = "Leave a policy of this name as it is.") boolean ifAbsent,
            @Mixin DataOption data,
            @Mixin JsonOption output) {
        PolicySource read = PolicySource.read(file);
        OperatorClient operator = data.operator();
        String name = read.policy().name();
        List<PolicyView> kept = ifAbsent ? operator.policies() : List.of();
        PolicyView applied = kept.stream()
                .filter(policy -> policy.name().equals(name))
                .findFirst()
                .orElseGet(() -> operator.applyPolicy(name, read.source()));
        output.print(applied, () -> "Policy " + applied.name() + " is in force as version " + applied.version() + ".");
        for (String failure : read.policy().failingTests()) System.err.println("Warning: its test fails at " + failure);
    }

    @Command(description = "List the published policies.")
    void list(@Mixin DataOption data, @Mixin JsonOption output) {
        List<PolicyView> policies = data.operator().policies();
        var table = new TextTable("NAME", "VERSION", "BY", "SINCE");
        policies.forEach(policy -> table.add(
                policy.name(),
                String.valueOf(policy.version()),
                policy.appliedBy(),
                policy.appliedAt().toString()));
        output.print(
                new Page<>(policies, null), () -> policies.isEmpty() ? "There are no policies." : table.toString());
    }

    @Command(description = "Delete a published policy. Gates stop using it at once.")
    void delete(@Parameters(paramLabel = "NAME") String name, @Mixin DataOption data, @Mixin JsonOption output) {
        data.operator().deletePolicy(name);
        output.print(new Deleted(name), () -> "Policy " + name + " is deleted.");
    }

    @Command(description = "Count what shadow policies would have said.")
    void shadow(
            @Parameters(paramLabel = "NAME", arity = "0..1", description = "Only this policy.") @Nullable String name,
            @Option(names = "--days", paramLabel = "N", defaultValue = "7", description = "How far back (7), up to 30.")
                    int days,
            @Mixin DataOption data,
            @Mixin JsonOption output) {
        List<ShadowCount> counts = data.operator()
                .all("/reports/shadow?days=" + days + OperatorClient.filter("policy", name), new TypeReference<>() {});
        var table = new TextTable("POLICY", "TOOL", "ENFORCED", "WOULD BE", "RULE", "CALLS");
        counts.forEach(count -> table.add(
                count.policy(),
                count.tool(),
                count.was().word(),
                count.wouldBe().word(),
                count.rule(),
                String.valueOf(count.calls())));
        output.print(
                new Page<>(counts, null),
                () -> counts.isEmpty() ? "No shadow policy has seen a call." : table.toString());
    }
}
