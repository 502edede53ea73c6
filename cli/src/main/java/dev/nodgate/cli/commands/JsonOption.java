package dev.nodgate.cli.commands;

import dev.nodgate.events.VisibleText;
import dev.nodgate.events.json.Wire;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

public final class JsonOption {
    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    /** Prints the value as JSON if that was asked for, and else the text, made safe for a terminal. */
    public void print(Object value, Supplier<String> text) {
        System.out.println(json ? Wire.pretty(value) : VisibleText.of(text.get()));
    }
}
