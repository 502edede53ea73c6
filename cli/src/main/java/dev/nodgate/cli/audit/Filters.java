package dev.nodgate.cli.audit;

import dev.nodgate.cli.OperatorClient;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options by which entries are chosen. */
final class Filters {
    @Option(names = "--agent", paramLabel = "NAME")
    @Nullable
    String agent;

    @Option(names = "--tool", paramLabel = "NAME")
    @Nullable
    String tool;

    @Option(names = "--outcome", paramLabel = "WORD", description = "Such as allowed, blocked or denied.")
    @Nullable
    String outcome;

    @Option(names = "--rule", paramLabel = "NAME")
    @Nullable
    String rule;

    @Option(names = "--operator", paramLabel = "NAME")
    @Nullable
    String operator;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            converter = Time.class,
            description = "From this time on: 2030-01-31, in UTC, or 2030-01-31T09:00:00Z.")
    @Nullable
    Instant from;

    @Option(
            names = "--to",
            paramLabel = "TIME",
            converter = Time.class,
            description = "Up to, and not including, this time.")
    @Nullable
    Instant to;

    static final class Time implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            try {
                return text.contains("T")
                        ? OffsetDateTime.parse(text).toInstant()
                        : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
            } catch (DateTimeParseException e) {
                throw new TypeConversionException("write it as 2030-01-31 or 2030-01-31T09:00:00Z");
            }
        }
    }

    /** Each part starts with {@code &}. Empty if none was given. */
    String asQuery() {
        return OperatorClient.filter("agent", agent)
                + OperatorClient.filter("tool", tool)
                + OperatorClient.filter("outcome", outcome)
                + OperatorClient.filter("rule", rule)
                + OperatorClient.filter("operator", operator)
                + OperatorClient.filter("from", Objects.toString(from, null))
                + OperatorClient.filter("to", Objects.toString(to, null));
    }
}
