package dev.nodgate.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.CanonicalJson;
import dev.nodgate.policy.call.StrictJson;
import org.jspecify.annotations.Nullable;

/** A {@code tools/call} request, read as strictly as the gate reads. */
record Invocation(Message message, Json.Obj whole, Json.Obj params, String tool, Json.Obj arguments) {
    /** Calls that are equal in this are the same call made again. The state is a server's, for a call that it sent back for input. */
    record Key(
            String tool,
            String arguments,
            boolean continues,
            @Nullable String requestState) {
        Key continuedWith(@Nullable String state) {
            return new Key(tool, arguments, true, state);
        }
    }

    /** Throws {@link BadInput} if it cannot be judged. */
    static Invocation of(Message message) {
        var whole = (Json.Obj) StrictJson.STANDARD.parse(message.bytes());
        if (!(whole.members().get("params") instanceof Json.Obj params))
            throw Body.invalid("\"params\" must be an object.");
        var fields = new Body(params);
        if (!(requireNonNullElse(fields.value("arguments"), Json.Obj.EMPTY) instanceof Json.Obj arguments)) {
            throw Body.invalid("\"arguments\" must be an object.");
        }
        return new Invocation(message, whole, params, fields.requiredName("name"), arguments);
    }

    Key key() {
        return new Key(
                tool,
                Hashing.sha256().hashBytes(CanonicalJson.of(arguments)).toString(),
                params.members().containsKey("requestState") || params.members().containsKey("inputResponses"),
                message.params().path("requestState").textValue());
    }

    String argumentsJson() {
        return new String(Wire.bytes(arguments), UTF_8);
    }

    /** Written afresh, so that the server reads just what was judged. */
    byte[] bytes() {
        return Wire.bytes(whole);
    }

    byte[] bytesWith(String editedArguments) {
        Json edited = StrictJson.STANDARD.parse(editedArguments.getBytes(UTF_8));
        return Wire.bytes(whole.with("params", params.with("arguments", edited)));
    }
}
