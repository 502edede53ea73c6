package dev.nodgate.kit.http;

import dev.nodgate.events.Worded;
import org.jspecify.annotations.Nullable;

public enum ExportFormat implements Worded {
    JSONL,
    CSV;

    public static ExportFormat named(@Nullable String word) {
        return word == null ? JSONL : Params.word("format", word, ExportFormat.class);
    }

    public String mediaType() {
        return this == CSV ? "text/csv;charset=UTF-8" : "application/jsonl";
    }
}
