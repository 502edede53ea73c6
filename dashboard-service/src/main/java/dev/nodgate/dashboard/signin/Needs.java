package dev.nodgate.dashboard.signin;

/** The role that a resource method needs. Without it, a GET needs a reader and anything else an admin. */
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
public @interface Needs {
    Role value();
}
