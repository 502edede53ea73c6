package dev.nodgate.dashboard.pages;

import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.dashboard.signin.Role;
import dev.nodgate.kit.http.Caller;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Named;

/** What the layout needs to know on every page. */
@Named("frame")
@RequestScoped
public class Frame {
    public static final String HTML = "text/html;charset=UTF-8";

    private final Caller caller;
    private final DashboardSettings settings;

    Frame(Caller caller, DashboardSettings settings) {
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

    /** Lets a browser whose clock is wrong count down rightly. */
    public long now() {
        return System.currentTimeMillis();
    }
}
