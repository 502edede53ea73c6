package dev.nodgate.dashboard.pages;

import dev.nodgate.events.VisibleText;
import dev.nodgate.kit.http.Problem;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.core.UriInfo;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Helps pages with their addresses, with long texts, and with services that are down. */
public final class Pages {
    private Pages() {}

    /** The same page and filters, from the cursor on. */
    public static @Nullable String nextPage(UriInfo current, @Nullable String cursor) {
        return cursor == null
                ? null
                : "?"
                        + current.getRequestUriBuilder()
                                .replaceQueryParam("cursor", cursor)
                                .build()
                                .getRawQuery();
    }

    /** For a panel that the page can do without. The template says that it is missing. */
    public static <T> @Nullable T unlessDown(Supplier<T> read) {
        try {
            return read.get();
        } catch (Problem | ProcessingException e) {
            return null;
        }
    }

    /** Visibly cut, for a table's cell. The page that the row links to has the whole text. */
    public static String excerpt(@Nullable String text) {
        int most = 140;
        if (text == null) return "";
        if (text.codePointCount(0, text.length()) <= most) return VisibleText.of(text);
        return VisibleText.of(text.substring(0, text.offsetByCodePoints(0, most))) + "… (cut)";
    }
}
