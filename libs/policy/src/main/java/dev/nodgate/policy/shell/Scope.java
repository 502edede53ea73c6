package dev.nodgate.policy.shell;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.nodgate.policy.effects.Site;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one shell process knows at a point in a script. */
final class Scope {
    /** Shell options and exports are kept among the variables, under names that no variable can have. */
    static final String STOPS_ON_ERROR = "set -e";

    static final String EXPORTED = "export ";

    String cwd;
    /** Where it would be had the last unchecked {@code cd} failed. */
    @Nullable
    String cwdIfCdFailed;

    String previousCwd = Site.ANYWHERE;
    boolean exited;
    private Map<String, String> variables;
    private boolean sharesVariables;

    Scope(String cwd) {
        this.cwd = cwd;
        variables = new HashMap<>();
    }

    Scope copy() {
        var copy = new Scope(cwd);
        copy.cwdIfCdFailed = cwdIfCdFailed;
        copy.previousCwd = previousCwd;
        copy.variables = variables;
        copy.sharesVariables = true;
        sharesVariables = true;
        return copy;
    }

    /** A new shell, which inherits only what was exported. */
    Scope forChild() {
        var child = new Scope(cwd);
        child.cwdIfCdFailed = cwdIfCdFailed;
        variables.forEach((name, value) -> {
            if ("".equals(get(EXPORTED + name))) child.set(name, value);
        });
        return child;
    }

    @Nullable
    String get(String name) {
        return variables.get(name);
    }

    int size() {
        return variables.size();
    }

    void set(String name, String value) {
        own().put(name, value);
    }

    void setPositional(List<String> values) {
        for (int i = 1; i <= 9; i++) set(String.valueOf(i), i <= values.size() ? values.get(i - 1) : "");
        set("@", String.join(String.valueOf(Values.SPLIT), values));
    }

    void restorePositional(Scope earlier) {
        for (char name : "123456789@".toCharArray()) {
            set(String.valueOf(name), requireNonNullElse(earlier.get(String.valueOf(name)), Values.UNKNOWN));
        }
    }

    void forgetVariables() {
        own().replaceAll((name, value) -> Values.UNKNOWN);
    }

    /** Keeps only what also holds in {@code other}, another way that the script could have come here. */
    void merge(Scope other) {
        if (other.exited) return;
        if (exited) {
            cwd = other.cwd;
            variables = new HashMap<>(other.variables);
            exited = false;
        }
        if (!cwd.equals(other.cwd)) cwd = Site.ANYWHERE;
        if (cwdIfCdFailed == null) cwdIfCdFailed = other.cwdIfCdFailed;
        mergeVariables(other);
    }

    /** For what may not have run. A variable's first value is kept, as a {@code cd} is taken to succeed. */
    void forgetChangesSince(Scope earlier) {
        if (hasVariablesOf(earlier)) return;
        earlier.variables.forEach((name, value) -> {
            if (!value.equals(get(name))) set(name, Values.UNKNOWN);
        });
    }

    private boolean hasVariablesOf(Scope other) {
        return variables.equals(other.variables);
    }

    void mergeVariables(Scope other) {
        if (hasVariablesOf(other)) return;
        for (String name :
                Sets.union(variables.keySet(), other.variables.keySet()).immutableCopy()) {
            if (!Objects.equals(get(name), other.get(name))) set(name, Values.UNKNOWN);
        }
    }

    private Map<String, String> own() {
        if (sharesVariables) variables = new HashMap<>(variables);
        sharesVariables = false;
        return variables;
    }
}
