package dev.nodgate.notify.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.slack.api.model.block.Blocks;
import com.slack.api.model.block.LayoutBlock;
import com.slack.api.model.block.composition.BlockCompositions;
import com.slack.api.model.block.composition.PlainTextObject;
import com.slack.api.model.block.composition.TextObject;
import com.slack.api.model.block.element.BlockElement;
import com.slack.api.model.block.element.BlockElements;
import dev.nodgate.events.ActionEvent;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Lays a request out as the body of {@code chat.postMessage}. Agents' words go only in plain-text objects. */
final class BlockKit {
    private static final Gson GSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .disableHtmlEscaping()
            .create();

    private record Message(
            String text, List<LayoutBlock> blocks, boolean mrkdwn, boolean unfurlLinks, boolean unfurlMedia) {}

    private final URI dashboard;

    BlockKit(URI dashboard) {
        this.dashboard = dashboard;
    }

    byte[] waiting(Announcement request) {
        List<LayoutBlock> blocks = describe(request, "Approval needed: ");
        String deadline = "Denied unless approved by <!date^%d^{date_short_pretty} {time_secs}|%s>."
                .formatted(request.expiresAt().getEpochSecond(), request.expiresAt());
        blocks.add(Blocks.context(List.of(BlockCompositions.markdownText(deadline))));
        blocks.add(Blocks.actions(buttons(request)));
        return message("An agent's call needs approval.", blocks);
    }

    byte[] ended(Announcement request, ActionEvent.Decided decided) {
        String outcome = decided.outcome().word();
        List<LayoutBlock> blocks = describe(request, "Request " + outcome + ": ");
        String by = decided.operator() == null ? "" : " by " + decided.operator();
        String ending = ("It was " + outcome + by + ". " + decided.content().reason()).strip();
        blocks.add(section(SlackText.fit(ending, SlackText.MAX_SECTION)));
        return message("An agent's call was " + outcome + ".", blocks);
    }

    private static List<LayoutBlock> describe(Announcement request, String heading) {
        var fields = new ArrayList<TextObject>();
        fields.add(plain(SlackText.fit("Agent: " + request.agent(), SlackText.MAX_FIELD)));
        fields.add(plain(SlackText.fit("Tool: " + request.tool(), SlackText.MAX_FIELD)));
        fields.add(plain(SlackText.fit("Tier: " + request.tierAndRule(), SlackText.MAX_FIELD)));
        if (request.target() != null) fields.add(plain("Target: " + request.target()));
        var blocks = new ArrayList<LayoutBlock>();
        blocks.add(Blocks.header(
                header -> header.text(plain(SlackText.fit(heading + request.tool(), SlackText.MAX_HEADER)))));
        blocks.add(Blocks.section(section -> section.fields(fields)));
        blocks.add(section(requireNonNullElse(
                request.payload(), "The parameters are too long to show whole here. Review them on the dashboard.")));
        if (request.reason() != null) blocks.add(section("The agent says: " + request.reason()));
        return blocks;
    }

    private List<BlockElement> buttons(Announcement request) {
        String value = request.id() + " " + request.paramsHash();
        var buttons = new ArrayList<BlockElement>();
        // Nobody may approve what they cannot see.
        if (request.payload() != null) {
            buttons.add(BlockElements.button(button -> button.actionId("approve_agent_action")
                    .text(plain("Approve"))
                    .style("primary")
                    .value(value)));
        }
        buttons.add(BlockElements.button(button -> button.actionId("deny_agent_action")
                .text(plain("Deny"))
                .style("danger")
                .value(value)));
        buttons.add(BlockElements.button(button -> button.actionId("review_agent_action")
                .text(plain("Review"))
                .url(dashboard.resolve("/approvals/" + request.id()).toString())));
        return buttons;
    }

    private static LayoutBlock section(String escaped) {
        return Blocks.section(section -> section.text(plain(escaped)));
    }

    private static PlainTextObject plain(String escaped) {
        return BlockCompositions.plainText(escaped, false);
    }

    /** The fallback text holds nothing that an agent wrote, since Slack turns addresses in it into links. */
    private static byte[] message(String fallback, List<LayoutBlock> blocks) {
        return GSON.toJson(new Message(fallback, blocks, false, false, false)).getBytes(UTF_8);
    }
}
