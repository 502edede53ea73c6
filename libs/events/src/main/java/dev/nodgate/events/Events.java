package dev.nodgate.events;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes events. */
public final class Events {
    private static final ObjectReader READER = reader();

    private Events() {}

    private static ObjectReader reader() {
        ObjectMapper mapper = Wire.newMapper();
        mapper.registerSubtypes(typesOf(Event.class).toList());
        return mapper.readerFor(Event.class);
    }

    static Stream<Class<?>> typesOf(Class<?> family) {
        return family.isRecord()
                ? Stream.of(family)
                : Arrays.stream(family.getPermittedSubclasses()).flatMap(Events::typesOf);
    }

    /** Throws {@link IOException} if it is not a whole event of a type and format version that this release knows. */
    public static Event read(byte[] json) throws IOException {
        Header header = Wire.mapper().readValue(json, Header.class);
        if (header == null || header.v() != Event.FORMAT_VERSION) {
            throw new IOException("The event's format version is not " + Event.FORMAT_VERSION);
        }
        Event event = READER.readValue(json);
        requireComplete(event);
        return event;
    }

    /** Jackson leaves a missing field null, which would surface later as a failure that is retried for ever. */
    private static void requireComplete(Object record) throws IOException {
        for (var component : record.getClass().getRecordComponents()) {
            Object value;
            try {
                value = component.getAccessor().invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
            if (value == null && !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                throw new IOException("The event has no " + component.getName());
            }
            if (value instanceof Record) requireComplete(value);
        }
    }

    private record Header(int v) {}
}
