package dev.nodgate.policy.effects;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

class PathPatternTest {
    @Provide
    Arbitrary<String> paths() {
        return Arbitraries.of("a", "b", "ab", "a.c")
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(names -> "/" + String.join("/", names));
    }

    @Provide
    Arbitrary<String> patterns() {
        return Arbitraries.of("a", "*", "**", "a*", "?b", "*.c")
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(names -> "/" + String.join("/", names));
    }

    @net.jqwik.api.Property(seed = "1", tries = 3000)
    void matchingAgreesWithARegularExpression(@ForAll("patterns") String pattern, @ForAll("paths") String path) {
        String expression = pattern.replace(".", "\\.")
                .replace("?", "[^/]")
                .replace("/**", "§")
                .replace("*", "[^/]*")
                .replace("§", "(/[^/]+)*");

        assertThat(PathPattern.covers(pattern, path))
                .isEqualTo(path.matches(expression + (PathPattern.hasWildcard(pattern) ? "" : "(/.*)?")));
    }

    @net.jqwik.api.Property(seed = "1", tries = 5000)
    void patternsThatShareAPathOverlap(
            @ForAll("patterns") String first, @ForAll("patterns") String second, @ForAll("paths") String path) {
        if (PathPattern.covers(first, path) && PathPattern.covers(second, path))
            assertThat(PathPattern.mayOverlap(first, second)).isTrue();
    }

    @net.jqwik.api.Property(seed = "1")
    void pathsAreNormalisedAsTheJdkDoesIt(
            @ForAll("paths") String base, @ForAll @net.jqwik.api.constraints.Chars({'a', '.', '/'}) String path) {
        assertThat(Site.join(base, path))
                .isEqualTo(Path.of(base).resolve(path).normalize().toString());
    }
}
