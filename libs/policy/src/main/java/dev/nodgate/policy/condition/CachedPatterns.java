package dev.nodgate.policy.condition;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.re2j.Pattern;
import dev.cel.runtime.CelFunctionBinding;
import java.util.List;
import java.util.stream.Stream;

/** Replaces CEL's {@code matches}, which compiles its pattern again at every use. */
final class CachedPatterns {
    private static final int MAX_CHARACTERS_KEPT = 200_000;

    private static final LoadingCache<String, Pattern> COMPILED = CacheBuilder.newBuilder()
            .maximumWeight(MAX_CHARACTERS_KEPT)
            .<String, Pattern>weigher((source, pattern) -> pattern.programSize())
            .build(CacheLoader.from(source -> Pattern.compile(source)));

    private CachedPatterns() {}

    static List<CelFunctionBinding> bindings() {
        return Stream.of("matches", "matches_string")
                .map(overload -> CelFunctionBinding.from(
                        overload,
                        String.class,
                        String.class,
                        (text, pattern) ->
                                COMPILED.getUnchecked(pattern).matcher(text).find()))
                .toList();
    }
}
