package dev.nodgate.policy.effects;

/** What a call does to a path. A tree is the path and all that is below it. */
public enum Use {
    /** Its content is not shown: it is listed, or used as a key is. */
    REFER,
    READ,
    READ_TREE,
    /** A tool that Nodgate does not know was given the path. */
    NAME,
    MAKE_DIRECTORY,
    WRITE,
    WRITE_TREE,
    DELETE,
    DELETE_TREE,
    /** A write only on another reading of the command, as if a {@code cd} had failed; or a link to the path. */
    PERHAPS_WRITE;

    public boolean reads() {
        return this == READ || this == READ_TREE || this == NAME;
    }

    public boolean mayChange() {
        return !reads() && this != REFER;
    }

    public boolean writes() {
        return mayChange() && this != PERHAPS_WRITE;
    }

    public boolean deletes() {
        return this == DELETE || this == DELETE_TREE;
    }

    public boolean isTree() {
        return this == READ_TREE || this == WRITE_TREE || this == DELETE_TREE || this == PERHAPS_WRITE;
    }
}
