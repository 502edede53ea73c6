package dev.nodgate.notify.slack;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.slack.api.model.block.Blocks;
import com.slack.api.model.block.LayoutBlock;
import com.slack.api.model.block.composition.BlockCompositions;
import com.slack.api.model.block.composition.PlainTextObject;
import com.slack.api.model.block.composition.TextObject;
import com.slack.api.model.block.element.BlockElement;
import com.slack.api.model.block.element.BlockElements;
import com.slack.api.util.json.GsonFactory;
import dev.nodgate.notify.subjects.Subject;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Lays messages out. Agents' words go only in plain-text objects. */
record BlockKit(URI dashboard) {
    static final String APPROVE = "approve_agent_action";
    static final String DENY = "deny_agent_action";
    static final String REASON = "reason";

    /** With its heading and its last line, a digest stays under Slack's 50 blocks. */
    static final int DIGEST_SIZE = 45;

    private static final int MAX_DIGEST_LINE = 120;

    /** The fallback text holds nothing that an agent wrote, since Slack turns addresses in it into links. */
    record Message(String text, List<LayoutBlock> blocks, boolean mrkdwn, boolean unfurlLinks, boolean unfurlMedia) {
        Message(String text, List<LayoutBlock> blocks) {
            this(text, blocks, false, false, false);
        }

        String json() {
            return GsonFactory.createSnakeCase().toJson(this);
        }
    }

    /** Nobody may approve what they cannot see. */
    static boolean showsWhole(Subject subject) {
        return subject.payload() != null && SlackText.escape(subject.payload()).length() <= SlackText.MAX_SECTION;
    }

    /** As the subject now stands. An incoming webhook's message is not {@code interactive}. */
    Message of(Subject subject, boolean interactive) {
        Subject.Ending ending = subject.ending();
        if (ending != null) {
            String outcome = ending.outcome().word();
            List<LayoutBlock> blocks =
                    describe(subject, Ascii.toUpperCase(outcome.charAt(0)) + outcome.substring(1) + ": ");
            blocks.add(section(ending.sentence()));
            blocks.add(Blocks.context(List.of(markdown("<" + subject.reviewPage(dashboard) + "|Open it in Nodgate>"))));
            return new Message("An agent's " + subject.noun() + " was " + outcome + ".", blocks);
        }
        List<LayoutBlock> blocks = describe(subject, subject.isPlan() ? "Plan to approve: " : "Approval needed: ");
        blocks.add(deadline(subject));
        var buttons = new ArrayList<BlockElement>();
        if (interactive && !subject.dashboardOnly()) {
            blocks.add(Blocks.input(input -> input.blockId(REASON)
                    .optional(true)
                    .label(plain("Your reason, which the agent reads"))
                    .element(BlockElements.plainTextInput(
                            text -> text.actionId(REASON).maxLength(SlackText.MAX_SECTION)))));
            if (showsWhole(subject)) buttons.add(decision(subject, APPROVE, "Approve", "primary"));
            buttons.add(decision(subject, DENY, "Deny", "danger"));
        } else {
            blocks.add(section("This one is decided on the dashboard."));
        }
        buttons.add(review(subject));
        blocks.add(Blocks.actions(buttons));
        return new Message("An agent's " + subject.noun() + " needs approval.", blocks);
    }

    Message reminder(Subject subject) {
        return new Message(
                "Reminder: an agent's " + subject.noun() + " is about to expire.",
                List.of(line("Still waiting: ", subject), deadline(subject)));
    }

    Message digest(List<Subject> subjects) {
        String heading = subjects.size() + " approvals needed";
        var blocks = new ArrayList<LayoutBlock>(List.of(Blocks.header(header -> header.text(plain(heading)))));
        subjects.forEach(subject -> blocks.add(line("", subject)));
        blocks.add(Blocks.context(List.of(markdown("This list is not updated. <" + dashboard.resolve("/approvals")
                + "|The queue> shows what still waits."))));
        return new Message(heading + ".", blocks);
    }

    static Message note(String fallback, String text) {
        return new Message(fallback, List.of(section(text)));
    }

    private static List<LayoutBlock> describe(Subject subject, String heading) {
        var fields = new ArrayList<TextObject>();
        fields.add(field("Agent: " + subject.agent()));
        if (!subject.isPlan())
            fields.addAll(List.of(field("Tool: " + subject.what()), field("Tier: " + subject.grounds())));
        if (subject.target() != null) fields.add(field("Target: " + subject.target()));
        var blocks = new ArrayList<LayoutBlock>();
        blocks.add(Blocks.header(
                header -> header.text(plain(SlackText.fit(heading + subject.what(), SlackText.MAX_HEADER)))));
        blocks.add(Blocks.section(section -> section.fields(fields)));
        blocks.add(section(
                showsWhole(subject)
                        ? requireNonNull(subject.payload())
                        : "The parameters are too long to show whole here. Review them on the dashboard."));
        if (subject.reason() != null)
            blocks.add(Blocks.section(section -> section.text(field("The agent says: " + subject.reason()))));
        return blocks;
    }

    private LayoutBlock line(String prefix, Subject subject) {
        return Blocks.section(section -> section.text(
                        plain(SlackText.fit(prefix + subject.what() + ", by " + subject.agent(), MAX_DIGEST_LINE)))
                .accessory(review(subject)));
    }

    private static LayoutBlock deadline(Subject subject) {
        return Blocks.context(
                List.of(markdown("Denied unless approved by <!date^%d^{date_short_pretty} {time_secs}|%s>."
                        .formatted(subject.expiresAt().getEpochSecond(), subject.expiresAt()))));
    }

    private static BlockElement decision(Subject subject, String actionId, String label, String style) {
        return BlockElements.button(button -> button.actionId(actionId)
                .text(plain(label))
                .style(style)
                .value(subject.id() + " " + subject.paramsHash()));
    }

    private BlockElement review(Subject subject) {
        return BlockElements.button(button -> button.actionId("review_agent_action")
                .text(plain("Review"))
                .url(subject.reviewPage(dashboard).toString()));
    }

    private static LayoutBlock section(String text) {
        return Blocks.section(section -> section.text(plain(SlackText.fit(text, SlackText.MAX_SECTION))));
    }

    private static PlainTextObject field(String text) {
        return plain(SlackText.fit(text, SlackText.MAX_FIELD));
    }

    private static TextObject markdown(String ownText) {
        return BlockCompositions.markdownText(text -> text.text(ownText).verbatim(true));
    }

    private static PlainTextObject plain(String escaped) {
        return BlockCompositions.plainText(escaped, false);
    }
}
