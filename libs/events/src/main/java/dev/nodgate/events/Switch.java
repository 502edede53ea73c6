package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;

/** A global switch. Each starts on. */
public enum Switch implements Worded {
    APPROVE_DOCKER_BUILD,
    APPROVE_PUSH_TO_MAIN,
    PROTECT_ENGINEERING_STANDARDS;

    /** The names are branches or folders. */
    public record State(Switch key, boolean enabled, List<String> names) {}

    public State initially() {
        return new State(
                this,
                true,
                switch (this) {
                    case APPROVE_DOCKER_BUILD -> List.of();
                    case APPROVE_PUSH_TO_MAIN -> List.of("main");
                    case PROTECT_ENGINEERING_STANDARDS -> List.of("engineering-standards");
                });
    }

    @JsonValue
    @Override
    public String word() {
        return Worded.super.word().replace('_', '-');
    }
}
