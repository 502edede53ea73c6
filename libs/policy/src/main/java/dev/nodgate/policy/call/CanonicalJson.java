package dev.nodgate.policy.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.events.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Map;
import org.erdtman.jcs.NumberToJSON;

/** RFC 8785, except that a whole number keeps all its digits, so that two long ids never hash alike. */
public final class CanonicalJson {
    private CanonicalJson() {}

    public static byte[] of(Json value) {
        var out = new StringBuilder(256);
        write(value, out);
        return out.toString().getBytes(UTF_8);
    }

    private static void write(Json value, StringBuilder out) {
        if (value instanceof Json.Str text) {
            writeString(text.value(), out);
        } else if (value instanceof Json.Num number) {
            out.append(spell(number));
        } else if (value instanceof Json.Obj object) {
            writeObject(object, out);
        } else if (value instanceof Json.Arr array) {
            out.append('[');
            for (int i = 0; i < array.items().size(); i++) {
                if (i > 0) out.append(',');
                write(array.items().get(i), out);
            }
            out.append(']');
        } else {
            out.append(value instanceof Json.Bool bool ? String.valueOf(bool.value()) : "null");
        }
    }

    private static void writeObject(Json.Obj object, StringBuilder out) {
        var members = new ArrayList<>(object.members().entrySet());
        members.sort(Map.Entry.comparingByKey());
        out.append('{');
        for (int i = 0; i < members.size(); i++) {
            if (i > 0) out.append(',');
            writeString(members.get(i).getKey(), out);
            out.append(':');
            write(members.get(i).getValue(), out);
        }
        out.append('}');
    }

    private static String spell(Json.Num number) {
        if (number.isWhole()) return number.literal().equals("-0") ? "0" : number.literal();
        try {
            return NumberToJSON.serializeNumber(Double.parseDouble(number.literal()));
        } catch (IOException e) {
            throw new IllegalArgumentException("The parser lets no infinite number in", e);
        }
    }

    private static void writeString(String text, StringBuilder out) {
        out.append('"');
        int written = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < 0x20 || c == '"' || c == '\\') {
                out.append(text, written, i).append(escape(c));
                written = i + 1;
            }
        }
        out.append(written == 0 ? text : text.substring(written)).append('"');
    }

    private static String escape(char c) {
        return switch (c) {
            case '"', '\\' -> "\\" + c;
            case '\b' -> "\\b";
            case '\t' -> "\\t";
            case '\n' -> "\\n";
            case '\f' -> "\\f";
            case '\r' -> "\\r";
            default -> "\\u" + HexFormat.of().toHexDigits(c);
        };
    }
}
