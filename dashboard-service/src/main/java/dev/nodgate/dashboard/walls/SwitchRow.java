package dev.nodgate.dashboard.walls;

import dev.nodgate.api.SettingView;
import dev.nodgate.dashboard.pages.Outcome;
import dev.nodgate.events.Switch;
import dev.nodgate.events.VisibleText;
import java.util.List;

/** A global switch as pages show it. */
public record SwitchRow(SettingView setting) {
    public String title() {
        List<String> names = setting.names();
        return VisibleText.of(
                switch (setting.key()) {
                    case APPROVE_DOCKER_BUILD -> "Require approval for docker build";
                    case APPROVE_PUSH_TO_MAIN -> "Require approval for pushes to " + String.join(", ", names);
                    case PROTECT_ENGINEERING_STANDARDS -> "Auto-deny edits to " + String.join("/, ", names) + "/";
                });
    }

    public String explanation() {
        return switch (setting.key()) {
            case APPROVE_DOCKER_BUILD -> "Also buildx, Compose and Podman builds.";
            case APPROVE_PUSH_TO_MAIN -> "Also a push whose destination the command does not show.";
            case PROTECT_ENGINEERING_STANDARDS ->
                "By file tool or shell, counted from the top of each worktree. Reading is allowed.";
        };
    }

    public String kindOfName() {
        return setting.key() == Switch.APPROVE_PUSH_TO_MAIN ? "Branches" : "Folders";
    }

    public Outcome outcome() {
        return new Outcome(setting.enabled() ? "on" : "off");
    }
}
