package dev.nodgate.cli;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Ends a command with a message for its user. */
public class Failure extends RuntimeException {
    public static final int NEGATIVE = 1;
    public static final int WRONG_USE = 2;

    private final int exitStatus;

    public Failure(String message) {
        this(message, NEGATIVE);
    }

    private Failure(String message, int exitStatus) {
        super(message);
        this.exitStatus = exitStatus;
    }

    public static Failure wrongUse(String message) {
        return new Failure(message, WRONG_USE);
    }

    public static Failure cannotRead(Path file, IOException cause) {
        if (cause instanceof NoSuchFileException) return wrongUse("there is no file " + file);
        return wrongUse("cannot read " + file + ": "
                + (cause instanceof CharacterCodingException ? "it is not UTF-8" : cause.getMessage()));
    }

    int exitStatus() {
        return exitStatus;
    }
}
