package dev.nodgate.events;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** An enum that is written everywhere as its name in lower case. */
public interface Worded {
    String name();

    @JsonValue
    default String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    static <E extends Enum<E> & Worded> Optional<E> find(Class<E> type, String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.word().equalsIgnoreCase(word))
                .findFirst();
    }

    static String choices(Class<? extends Worded> type) {
        return Arrays.stream(type.getEnumConstants()).map(Worded::word).collect(joining(", "));
    }
}
