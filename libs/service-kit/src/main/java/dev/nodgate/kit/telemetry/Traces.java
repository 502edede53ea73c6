package dev.nodgate.kit.telemetry;

import static java.util.Objects.requireNonNull;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Service;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanId;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceId;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * One trace for each request that goes to people. Its id is the action's, and a span that publishes an event takes its
 * id from the event. So a trace survives the outbox, restarts and hours of waiting with nothing stored for it.
 */
@Singleton
public class Traces {
    private static final String ROOT_TYPE = "action.judged";

    /** Lets the span that is about to start have the ids that others will work out for it. */
    private static final class ChosenIds implements IdGenerator {
        private static final ThreadLocal<SpanContext> CHOSEN = new ThreadLocal<>();

        @Override
        public String generateSpanId() {
            SpanContext chosen = CHOSEN.get();
            return chosen == null ? IdGenerator.random().generateSpanId() : chosen.getSpanId();
        }

        @Override
        public String generateTraceId() {
            return requireNonNull(CHOSEN.get()).getTraceId();
        }
    }

    private final Optional<OpenTelemetrySdk> sdk;

    Traces(
            @ConfigProperty(name = "quarkus.application.name") Service service,
            @ConfigProperty(name = "otel.exporter.otlp.endpoint") Optional<String> endpoint) {
        sdk = endpoint.map(given -> AutoConfiguredOpenTelemetrySdk.builder()
                .addPropertiesSupplier(() -> Map.of(
                        "otel.service.name",
                        "nodgate-" + service.word(),
                        "otel.exporter.otlp.protocol",
                        "http/protobuf",
                        "otel.metrics.exporter",
                        "none",
                        "otel.logs.exporter",
                        "none"))
                .addTracerProviderCustomizer((provider, config) ->
                        provider.setIdGenerator(new ChosenIds()).setSampler(Sampler.alwaysOn()))
                .build()
                .getOpenTelemetrySdk());
    }

    /** The W3C header for an event's Kafka record, if it is traced. */
    public Optional<String> traceparent(String type, String key, String eventId) {
        return publishing(type, key, eventId).map(span -> "00-" + span.getTraceId() + "-" + span.getSpanId() + "-01");
    }

    /** From when it happened until now, when it is on disk. */
    void published(ActionEvent event) {
        publishing(event.type(), event.key(), event.id().toString()).ifPresent(own -> {
            SpanContext root = publishing(ROOT_TYPE, event.key(), event.key()).orElseThrow();
            ChosenIds.CHOSEN.set(own);
            try {
                record(
                        tracer().spanBuilder("publish " + event.type()).setSpanKind(SpanKind.PRODUCER),
                        own.equals(root) ? SpanContext.getInvalid() : root,
                        event.key(),
                        event.at());
            } finally {
                ChosenIds.CHOSEN.remove();
            }
        });
    }

    /** From when its record was fetched until now, when what it changed is on disk. */
    public void processed(String type, String key, String eventId, Instant fetchedAt) {
        publishing(type, key, eventId)
                .ifPresent(parent -> record(
                        tracer().spanBuilder("process " + type).setSpanKind(SpanKind.CONSUMER),
                        parent,
                        key,
                        fetchedAt));
    }

    private static void record(SpanBuilder span, SpanContext parent, String actionId, Instant start) {
        span.setParent(Context.root().with(Span.wrap(parent)))
                .setAttribute("nodgate.action_id", actionId)
                .setStartTimestamp(start)
                .startSpan()
                .end();
    }

    private Tracer tracer() {
        return sdk.orElseThrow().getTracer("nodgate");
    }

    private Optional<SpanContext> publishing(String type, String key, String eventId) {
        if (sdk.isEmpty() || !(type.startsWith("action.") || type.startsWith("approval."))) return Optional.empty();
        return Ids.parse(key)
                .flatMap(action -> Ids.parse(type.equals(ROOT_TYPE) ? key : eventId)
                        .map(event -> SpanContext.createFromRemoteParent(
                                TraceId.fromLongs(action.getMostSignificantBits(), action.getLeastSignificantBits()),
                                SpanId.fromLong(event.getLeastSignificantBits()),
                                TraceFlags.getSampled(),
                                TraceState.getDefault())));
    }
}
