package dev.nodgate.cli.mcp.drafting;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.mcp.Message;
import dev.nodgate.events.json.Wire;
import java.util.ArrayList;
import java.util.List;

/** Asks a server for all of its tools, in whichever protocol generation it speaks. */
public final class ToolList {
    private static final String WITH_HANDSHAKE = "2025-11-25";
    private static final String SESSIONLESS = "2026-07-28";
    private static final int MAX_PAGES = 1000;

    public record Tool(String name, String description, boolean markedReadOnly) {}

    private ToolList() {}

    public static List<Tool> of(Conversation server) {
        ObjectNode hello = object().put("protocolVersion", WITH_HANDSHAKE);
        hello.putObject("capabilities");
        hello.set("clientInfo", identity());
        String agreed = server.request("initialize", hello, "")
                .result()
                .path("protocolVersion")
                .asText();
        ObjectNode params = object();
        if (agreed.isEmpty()) {
            ObjectNode meta = params.putObject("_meta").put(Message.PROTOCOL_VERSION, SESSIONLESS);
            meta.putObject("io.modelcontextprotocol/clientCapabilities");
            meta.set("io.modelcontextprotocol/clientInfo", identity());
        } else {
            server.announce("notifications/initialized", agreed);
        }
        var tools = new ArrayList<Tool>();
        for (int page = 0; page < MAX_PAGES; page++) {
            Message response = server.request("tools/list", params, agreed.isEmpty() ? SESSIONLESS : agreed);
            if (!response.result().has("tools")) {
                throw new Failure("the server did not list its tools: "
                        + response.tree().at("/error/message").asText());
            }
            response.result().path("tools").forEach(tool -> tools.add(read(tool)));
            String cursor = response.result().path("nextCursor").textValue();
            if (Strings.isNullOrEmpty(cursor)) return tools;
            params.put("cursor", cursor);
        }
        throw new Failure("the server's list of tools has more than " + MAX_PAGES + " pages");
    }

    private static Tool read(JsonNode tool) {
        JsonNode marks = tool.path("annotations");
        return new Tool(
                tool.path("name").asText(),
                tool.path("description").asText(),
                marks.path("readOnlyHint").booleanValue());
    }

    private static ObjectNode identity() {
        return object().put("name", "nodgate").put("version", "1");
    }

    private static ObjectNode object() {
        return Wire.mapper().createObjectNode();
    }
}
