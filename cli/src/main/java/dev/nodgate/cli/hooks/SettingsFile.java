package dev.nodgate.cli.hooks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.MoreFiles;
import dev.nodgate.cli.Failure;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host's JSON settings. Only the member that changes is written again, so comments and layout elsewhere stay. */
public final class SettingsFile {
    private static final String BOM = "\uFEFF";
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private record Member(int start, int valueStart, int end, JsonNode value) {}

    private final Path file;
    private final String original;
    private String text;

    public SettingsFile(Path file) {
        this.file = file;
        try {
            original = Files.exists(file) ? Files.readString(file) : "";
        } catch (IOException e) {
            throw Failure.cannotRead(file, e);
        }
        text = original.replace(BOM, "").isBlank() ? "{\n}\n" : original;
    }

    public void install(HostHooks ours) throws IOException {
        ObjectNode hooks = hooks();
        for (String event : ours.events()) {
            if (hooks.has(event) && !hooks.get(event).isArray())
                throw malformed("\"hooks." + event + "\" must be a list");
        }
        ours.addTo(hooks);
        set("hooks", hooks);
        if (ours.host() == AgentHost.CURSOR && member("version").isEmpty()) set("version", IntNode.valueOf(1));
        save();
    }

    /** Returns whether the hook was there. */
    public boolean uninstall() throws IOException {
        ObjectNode hooks = hooks();
        ObjectNode before = hooks.deepCopy();
        HostHooks.removeFrom(hooks);
        if (hooks.equals(before)) return false;
        Member member = member("hooks").orElseThrow();
        Matcher comma = Pattern.compile("\\s*,").matcher(text).region(member.end(), text.length());
        String head = text.substring(0, member.start()).stripTrailing();
        if (hooks.isEmpty()
                && (head + text.substring(member.end())).matches("\\{\\s*(\"version\": 1,\\s*)?}\\s*")
                && !Files.isSymbolicLink(file)) {
            Files.delete(file);
            return true;
        }
        if (hooks.isEmpty() && comma.lookingAt() && head.endsWith("{")) text = head + text.substring(comma.end());
        else set("hooks", hooks);
        save();
        return true;
    }

    void put(String name, JsonNode value) throws IOException {
        set(name, value);
        save();
    }

    /** Whether these settings switch all hooks off. */
    public boolean disablesHooks() {
        return member("disableAllHooks")
                        .map(member -> member.value().asBoolean())
                        .orElse(false)
                || member("hooksConfig")
                        .map(member -> !member.value().path("enabled").asBoolean(true))
                        .orElse(false);
    }

    private ObjectNode hooks() {
        if (member("hooks").map(Member::value).orElseGet(JSON::createObjectNode) instanceof ObjectNode hooks)
            return hooks;
        throw malformed("\"hooks\" must be an object");
    }

    /** A new member goes first, where no comment or trailing comma can be in its way. */
    private void set(String name, JsonNode value) {
        String lineBreak = (text.contains("\r\n") ? "\r\n" : "\n") + "  ";
        String written = Wire.pretty(value).replace("\n", lineBreak);
        Optional<Member> old = member(name);
        if (old.isPresent()) {
            text = text.substring(0, old.get().valueStart())
                    + written
                    + text.substring(old.get().end());
        } else {
            Map<String, Member> members = members();
            int inside = requireNonNull(members.get("{")).end();
            text = text.substring(0, inside) + lineBreak + "\"" + name + "\": " + written
                    + (members.size() > 1 ? "," : "") + text.substring(inside);
        }
    }

    private Optional<Member> member(String name) {
        return Optional.ofNullable(members().get(name));
    }

    /** With the opening brace among them. */
    private Map<String, Member> members() {
        // A space keeps every offset as it is.
        try (JsonParser in = JSON.createParser((text.startsWith(BOM) ? " " + text.substring(1) : text).toCharArray())) {
            if (in.nextToken() != JsonToken.START_OBJECT) throw malformed("it must hold a JSON object");
            int brace = (int) in.currentTokenLocation().getCharOffset();
            var members = new HashMap<>(Map.of("{", new Member(brace, brace, brace + 1, JSON.nullNode())));
            while (in.nextToken() == JsonToken.FIELD_NAME) {
                String name = in.currentName();
                int start = (int) in.currentTokenLocation().getCharOffset();
                in.nextToken();
                int valueStart = (int) in.currentTokenLocation().getCharOffset();
                JsonNode value = JSON.readTree(in);
                members.put(
                        name,
                        new Member(start, valueStart, (int) in.currentLocation().getCharOffset(), value));
            }
            if (in.nextToken() != null) throw malformed("more follows its JSON object");
            return members;
        } catch (JsonProcessingException e) {
            throw malformed("it is not valid JSON at line " + e.getLocation().getLineNr() + ", column "
                    + e.getLocation().getColumnNr());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Failure malformed(String cause) {
        return new Failure(file + " was left as it is: " + cause);
    }

    /** Whole or not at all, through any link, with the permissions that it had. */
    private void save() throws IOException {
        if (text.equals(original)) return;
        MoreFiles.createParentDirectories(file);
        boolean exists = Files.exists(file);
        Path real = exists ? file.toRealPath() : file;
        var permissions = exists ? Files.getPosixFilePermissions(real) : PosixFilePermissions.fromString("rw-r--r--");
        PrivateFiles.write(real, text);
        Files.setPosixFilePermissions(real, permissions);
    }
}
