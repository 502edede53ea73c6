package dev.nodgate.dashboard.signin;

import dev.nodgate.api.Operator;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.events.Worded;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What an operator may do. Each role includes those before it. */
public enum Role implements Worded {
    READER,
    APPROVER,
    ADMIN;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    static boolean mayDecide(Optional<Role> role) {
        return role.filter(held -> held.includes(APPROVER)).isPresent();
    }

    /** The highest that these groups give. */
    public static Optional<Role> of(Operator operator, DashboardSettings settings) {
        if (settings.oidc().isEmpty() || !Collections.disjoint(operator.groups(), settings.adminGroups()))
            return Optional.of(ADMIN);
        if (!Collections.disjoint(operator.groups(), settings.approverGroups().orElse(List.of())))
            return Optional.of(APPROVER);
        if (!Collections.disjoint(operator.groups(), settings.readerGroups().orElse(List.of())))
            return Optional.of(READER);
        return Optional.empty();
    }
}
