package dev.nodgate.dashboard.pages;

import com.google.common.base.Suppliers;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.dashboard.backend.TeamService;
import dev.nodgate.dashboard.signin.Role;
import dev.nodgate.events.Freeze;
import dev.nodgate.kit.http.Caller;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Named;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jspecify.annotations.Nullable;

/** What the layout needs to know on every page. */
@Named("frame")
@RequestScoped
public class Frame {
    public static final String HTML = "text/html;charset=UTF-8";

    private final Caller caller;
    private final DashboardSettings settings;

    private final Supplier<Optional<List<Freeze>>> freezes;

    Frame(Caller caller, DashboardSettings settings, @RestClient TeamService team) {
        freezes = Suppliers.memoize(
                () -> Optional.ofNullable(Pages.unlessDown(() -> team.freezes().items())));
        this.caller = caller;
        this.settings = settings;
    }

    public String operator() {
        return caller.get().name();
    }

    public Role role() {
        return Role.of(caller.get(), settings).orElseThrow();
    }

    public boolean mayDecide() {
        return role().includes(Role.APPROVER);
    }

    public boolean isAdmin() {
        return role().includes(Role.ADMIN);
    }

    public boolean hasDemo() {
        return settings.demoToken().isPresent();
    }

    /** Null if the approval service is down. */
    public @Nullable List<Freeze> freezes() {
        return freezes.get().orElse(null);
    }

    /** Lets a browser whose clock is wrong count down rightly. */
    public long now() {
        return System.currentTimeMillis();
    }
}
