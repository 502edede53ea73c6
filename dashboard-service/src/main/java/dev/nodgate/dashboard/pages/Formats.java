package dev.nodgate.dashboard.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.events.VisibleText;
import dev.nodgate.events.Worded;
import io.quarkus.qute.TemplateExtension;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** How templates write values. */
@TemplateExtension
public final class Formats {
    private static final DateTimeFormatter UTC =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);

    private Formats() {}

    static String utc(Instant time) {
        return UTC.format(time);
    }

    static String visible(String text) {
        return VisibleText.of(text);
    }

    static String inUrl(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    static String grouped(Long number) {
        return String.format(Locale.US, "%,d", number);
    }

    static String dollars(Integer amount) {
        return (amount < 0 ? "-$" : "$") + Math.abs(amount);
    }

    static Outcome asOutcome(Worded status) {
        return new Outcome(status.word());
    }

    static String listed(List<String> items) {
        return VisibleText.of(String.join(", ", items));
    }
}
