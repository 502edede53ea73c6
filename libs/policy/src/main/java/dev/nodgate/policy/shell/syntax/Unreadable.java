package dev.nodgate.policy.shell.syntax;

/** A command that cannot be followed. The message names the cause and never quotes the command. */
public final class Unreadable extends RuntimeException {
    public Unreadable(String cause) {
        super(cause, null, false, false);
    }
}
