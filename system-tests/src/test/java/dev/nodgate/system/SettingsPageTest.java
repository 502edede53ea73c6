package dev.nodgate.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Maps;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.Service;
import dev.nodgate.notify.DestinationSetting;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** Writes docs/settings.md from the settings' own declarations and comments, and fails if that changed it. */
class SettingsPageTest {
    private static final String HEAD = """
        # Settings

        <!-- SettingsPageTest writes this page from the comments in the code. -->

        Services read these from the environment when they start. `up` sets all that are required, and passes on the others of each service; [the compose file and the chart](deploying.md) have places for more. Lists have commas between items. Durations are like `90s`, `5m` or `7d`.

        Connections use Quarkus's and Kafka's own names: `QUARKUS_DATASOURCE_JDBC_URL`, `QUARKUS_DATASOURCE_USERNAME` and `_PASSWORD`; `QUARKUS_FLYWAY_USERNAME` and `_PASSWORD` for the schema's owner; and `KAFKA_A_B` for any client property `a.b`. [Logs, traces and shutdown](operating.md#logs-and-traces) do too. `NODGATE_JAVA_OPTIONS` gives `up` more options for every Java part.
        """;

    private final StringBuilder page = new StringBuilder(HEAD);

    @Test
    void thePageIsCurrent() throws Exception {
        // The kit is not on the tests' class path.
        URL kit = Host.home().resolve("libs/service-kit/target/classes").toUri().toURL();
        try (var loader = new URLClassLoader(new URL[] {kit}, getClass().getClassLoader())) {
            section("Every service", "libs/service-kit", loader.loadClass("dev.nodgate.kit.SharedSettings"));
        }
        for (Service service : Service.values()) {
            String name = CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_CAMEL, service.word());
            section(
                    name,
                    service.word() + "-service",
                    Class.forName("dev.nodgate.%s.%sSettings".formatted(service.word(), name)));
        }
        page.append(
                "\n## Destinations\n\nFor the notify service. `NAME_FILE` reads `NAME` from a file instead.\n\n| Variable | Meaning |\n|---|---|\n");
        comments("notify-service", DestinationSetting.class)
                .forEach((name, comment) -> page.append("| `%s` | %s |\n".formatted(name, comment)));

        Path file = Host.home().resolve("docs/settings.md");
        String before = Files.readString(file);
        Files.writeString(file, page);
        assertThat(before)
                .as("docs/settings.md was out of date; commit the new one")
                .isEqualTo(page.toString());
    }

    private void section(String title, String module, Class<?> settings) throws IOException {
        page.append("\n## " + title + "\n\n| Variable | Default | Meaning |\n|---|---|---|\n");
        Map<String, String> comments = comments(module, settings);
        String prefix = settings.getAnnotation(ConfigMapping.class).prefix().replace('.', '_');
        rows(settings, prefix, "required", comments);
        for (Class<?> group : settings.getClasses()) {
            if (group.isInterface())
                rows(group, prefix + "_" + group.getSimpleName(), "required with the others", comments);
        }
    }

    private void rows(Class<?> settings, String prefix, String whenRequired, Map<String, String> comments) {
        Map<String, Method> methods = Arrays.stream(settings.getMethods())
                .filter(method -> !method.isDefault()
                        && !method.getGenericReturnType().getTypeName().endsWith("$Oidc>"))
                .collect(Collectors.toMap(Method::getName, method -> method));
        assertThat(comments)
                .as("Each setting needs a comment")
                .containsKeys(methods.keySet().toArray(String[]::new));
        Maps.filterKeys(comments, methods::containsKey).forEach((name, comment) -> {
            Method method = methods.get(name);
            WithDefault usual = method.getAnnotation(WithDefault.class);
            String value = usual != null
                    ? "`" + usual.value() + "`"
                    : method.getReturnType() == Optional.class ? "" : whenRequired;
            page.append("| `%s_%s` | %s | %s |\n"
                    .formatted(
                            prefix.toUpperCase(Locale.ROOT),
                            CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, name),
                            value,
                            comment));
        });
    }

    /** By each member's name, in the file's order. */
    private static Map<String, String> comments(String module, Class<?> type) throws IOException {
        Path source =
                Host.home().resolve(module + "/src/main/java/" + type.getName().replace('.', '/') + ".java");
        var compiler = ToolProvider.getSystemJavaCompiler();
        var comments = new LinkedHashMap<String, String>();
        try (var files = compiler.getStandardFileManager(null, null, UTF_8)) {
            var task = (JavacTask) compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(source));
            new TreePathScanner<Void, Void>() {
                @Override
                public Void visitMethod(MethodTree method, Void unused) {
                    return note(method.getName());
                }

                @Override
                public Void visitVariable(VariableTree constant, Void unused) {
                    return note(constant.getName());
                }

                private Void note(CharSequence member) {
                    String comment = Trees.instance(task).getDocComment(getCurrentPath());
                    if (comment != null)
                        comments.put(
                                member.toString(),
                                comment.strip().replaceAll("\\s+", " ").replaceAll("\\{@code (.*?)}", "`$1`"));
                    return null;
                }
            }.scan(task.parse(), null);
        }
        return comments;
    }
}
