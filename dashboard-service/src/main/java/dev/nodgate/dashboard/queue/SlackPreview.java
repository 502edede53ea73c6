package dev.nodgate.dashboard.queue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nodgate.api.SlackMessageView;
import dev.nodgate.events.json.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** A Block Kit message, ready to be drawn and to be read as JSON. */
public record SlackPreview(UUID id, List<Block> blocks, String json, boolean sent) {
    private static final Pattern MARKUP = Pattern.compile("<(?:!date|http)[^|]*\\|([^>]*)>");

    public record Block(String type, List<String> texts) {}

    public static SlackPreview of(SlackMessageView view) {
        var blocks = new ArrayList<Block>();
        for (JsonNode block : Wire.mapper().valueToTree(view.message()).path("blocks")) {
            var texts = new ArrayList<String>();
            collectTexts(block, texts);
            blocks.add(new Block(block.path("type").asText(), texts));
        }
        return new SlackPreview(view.id(), blocks, Wire.pretty(view.message()), view.sent());
    }

    private static void collectTexts(JsonNode node, List<String> texts) {
        if (node.path("text").isTextual()) {
            String shown = MARKUP.matcher(node.path("text").asText()).replaceAll("$1");
            texts.add(shown.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"));
        } else {
            node.forEach(child -> collectTexts(child, texts));
        }
    }
}
