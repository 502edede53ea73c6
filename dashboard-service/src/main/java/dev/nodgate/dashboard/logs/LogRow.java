package dev.nodgate.dashboard.logs;

import dev.nodgate.api.AuditEntry;
import dev.nodgate.dashboard.pages.Outcome;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.events.VisibleText;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry of the audit log, as pages show it. A field that its event lacks is empty. */
public record LogRow(AuditEntry entry) {
    public Instant at() {
        return Instant.parse(leaf("at"));
    }

    public String leaf(String field) {
        return text(entry.leaf(), field);
    }

    public String content(String field) {
        return text(entry.content(), field);
    }

    public String param(String field) {
        return text(member(entry.content(), "params"), field);
    }

    public String actionId() {
        return leaf("action_id");
    }

    public String target() {
        if (!leaf("policy").isEmpty()) return Pages.excerpt("policy " + leaf("policy"));
        return Pages.excerpt(Stream.of(
                        content("target"),
                        param("path"),
                        param("command"),
                        leaf("setting"),
                        content("title"),
                        leaf("name"),
                        content("condition"),
                        leaf("type").equals("audit.erased") || leaf("type").equals("freeze.set")
                                ? content("reason")
                                : "",
                        content("worktree"))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse(""));
    }

    public Outcome outcome() {
        return new Outcome(leaf("outcome"));
    }

    public String happening() {
        String by = leaf("operator").isEmpty() ? "" : " by " + leaf("operator");
        return switch (leaf("type")) {
            case "action.judged" ->
                leaf("grant_id").isEmpty() ? "Judged as " + leaf("tier") : "Allowed under a grant" + by;
            case "approval.queued" -> "Put before approvers";
            case "approval.voted" -> "Vote" + by;
            case "approval.decided" -> by.isEmpty() ? "Ended by the system" : "Decided" + by;
            case "approval.edited" -> "Parameters edited" + by;
            case "key.issued" -> "Key issued" + by;
            case "key.rotated" -> "Key rotated" + by;
            case "key.revoked" -> "Key revoked" + by;
            case "shared_token.set" -> "Shared token turned " + position() + by;
            case "grant.issued" -> "Grant issued" + by;
            case "grant.revoked" -> "Grant revoked" + by;
            case "freeze.set" -> "Frozen" + by;
            case "freeze.lifted" -> "Freeze lifted" + by;
            case "action.ended" -> "Ended by the gate";
            case "action.claimed" -> "Claimed by the agent";
            case "action.claim_refused" -> "Claim refused";
            case "action.reported" -> "Result reported";
            case "policy.applied" -> "Version " + leaf("version") + " published" + by;
            case "policy.deleted" -> "Deleted" + by;
            case "action.violated" -> "Caught on the agent's machine";
            case "switch.set" -> "Switched " + position() + by;
            case "manifest.issued" -> "Manifest issued" + by;
            case "manifest.revoked" -> "Manifest revoked" + by;
            case "plan.submitted" -> "Plan submitted";
            case "plan.queued" -> "Plan put before approvers";
            case "plan.decided" -> by.isEmpty() ? "Plan ended by the system" : "Plan decided" + by;
            case "session.opened" -> "Session opened";
            case "session.seen" -> "Session seen";
            case "session.closed" -> "Session closed";
            case "audit.exported" -> "Log exported" + by;
            case "audit.erased" -> "Content erased" + (by.isEmpty() ? " by the retention period" : by);
            case "audit.key_added" -> "Signing key added" + by;
            case "audit.hole" -> "Records missing from " + text(member(entry.leaf(), "hole"), "topic");
            case "slack.clicked" -> "Clicked in Slack by " + leaf("slack_user");
            case "slack.click_refused" -> "Click in Slack refused";
            case "slack.mapped" ->
                "Slack member " + leaf("slack_user")
                        + (leaf("acts_as").isEmpty() ? " unmapped" : " mapped to " + leaf("acts_as")) + by;
            default -> leaf("type");
        };
    }

    /** An operator's or the system's reason; an agent's is shown with its call. */
    public String grounds() {
        return leaf("type").startsWith("approval.") && !leaf("type").equals("approval.queued") ? content("reason") : "";
    }

    public String whole() {
        return VisibleText.of(Wire.pretty(entry));
    }

    public @Nullable String params() {
        Json params = member(entry.content(), "params");
        return params == null ? null : VisibleText.of(Wire.pretty(params));
    }

    private String position() {
        return new Json.Bool(true).equals(member(entry.leaf(), "enabled")) ? "on" : "off";
    }

    private static @Nullable Json member(@Nullable Json json, String field) {
        return json instanceof Json.Obj object ? object.members().get(field) : null;
    }

    private static String text(@Nullable Json json, String field) {
        Json value = member(json, field);
        if (value instanceof Json.Num number) return number.literal();
        return value instanceof Json.Str text ? text.value() : "";
    }
}
