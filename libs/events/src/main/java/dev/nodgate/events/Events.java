package dev.nodgate.events;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes events. */
public final class Events {
    private static final ObjectReader READER = reader();

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Arrays.stream(type.getRecordComponents())
                    .map(part -> new Field(
                            part.getAccessor(), !part.getAnnotatedType().isAnnotationPresent(Nullable.class)))
                    .toList();
        }
    };

    private record Field(Method accessor, boolean required) {}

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
        for (Field field : FIELDS.get(record.getClass())) {
            Object value;
            try {
                value = field.accessor().invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
            if (value == null && field.required()) {
                throw new IOException("The event has no " + field.accessor().getName());
            }
            if (value instanceof Record) requireComplete(value);
        }
    }

    private record Header(int v) {}
}
