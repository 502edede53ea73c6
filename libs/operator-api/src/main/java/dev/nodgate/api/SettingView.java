package dev.nodgate.api;

import dev.nodgate.events.Switch;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A global switch. One that was never changed has no {@code changedBy}.
 *
 * @param names the branches or folders that it guards
 */
public record SettingView(
        Switch key,
        boolean enabled,
        List<String> names,
        @Nullable String changedBy,
        @Nullable Instant changedAt) {
    public Switch.State state() {
        return new Switch.State(key, enabled, names);
    }
}
