package dev.nodgate.audit.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import dev.nodgate.api.ReplayReport;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.Selftests;
import dev.nodgate.events.VisibleText;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.log.LogLine;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.Prose;
import dev.nodgate.policy.mask.TextMasker;
import dev.nodgate.policy.team.Freezes;
import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A logged call, as the engine can be asked about it again.
 *
 * @param askedNobody it repeated a denied call or met a freeze, and would have under any policy
 */
record Recorded(UUID actionId, Instant at, Call call, boolean masked, boolean askedNobody, List<String> policies) {
    private static final int MAX_SHOWN = 300;

    private record Head(
            UUID actionId,
            Instant at,
            String agent,
            String tool,
            String rule,
            @Nullable UUID repeats,
            List<String> policies) {}

    /** Empty if its content has been erased. Also if it is no whole call, since the log keeps whatever a topic held. */
    static Optional<Recorded> of(LogLine line) {
        if (line.content() == null) return Optional.empty();
        Head head = Wire.read(line.leaf(), Head.class);
        CallContent content = Wire.read(line.content(), CallContent.class);
        if (Stream.of(head.agent(), head.tool(), head.rule(), head.policies()).anyMatch(Objects::isNull)
                || !(content.params() instanceof Json.Obj params)) return Optional.empty();
        var prose = new EnumMap<Prose, String>(Prose.class);
        for (Prose field : Prose.values()) {
            String text = switch (field) {
                case TARGET -> content.target();
                case PREVIEW -> content.preview();
                case REASON -> content.reason();
                case EVIDENCE -> content.evidence();
                case ROLLBACK -> content.rollback();
            };
            if (text != null) prose.put(field, text);
        }
        var call = new Call(
                head.agent(), head.tool(), params, (Json.Obj) content.context(), content.run(), null, prose, false);
        return Optional.of(new Recorded(
                head.actionId(),
                head.at(),
                call,
                content.masked() != null,
                head.repeats() != null || head.rule().equals(Freezes.RULE),
                head.policies()));
    }

    /** With null, they are left out. A verdict that moves with them rests on them. */
    Call withMaskedAs(@Nullable Json standIn) {
        Json.Obj context = call.context();
        return new Call(
                call.agent(),
                call.tool(),
                replace(call.params(), standIn),
                context == null ? null : replace(context, standIn),
                call.run(),
                null,
                call.prose(),
                false);
    }

    ReplayReport.Example asExample() {
        String params = Ascii.truncate(new String(Wire.bytes(call.params()), UTF_8), MAX_SHOWN, "… (cut)");
        return new ReplayReport.Example(
                actionId,
                at,
                VisibleText.of(call.agent()),
                VisibleText.of(call.tool()),
                VisibleText.of(new String(params.getBytes(UTF_8), UTF_8)));
    }

    private static Json.Obj replace(Json.Obj object, @Nullable Json standIn) {
        var kept = new LinkedHashMap<String, Json>();
        object.members().forEach((key, value) -> {
            if (value instanceof Json.Obj inner) kept.put(key, replace(inner, standIn));
            else if (!new String(Wire.bytes(value), UTF_8).contains(TextMasker.MASK)) kept.put(key, value);
            else if (standIn != null) kept.put(key, standIn);
        });
        return new Json.Obj(kept);
    }

    boolean isSelftest() {
        return Selftests.ranUnder(policies);
    }
}
