package dev.nodgate.dashboard.signin;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The role that a resource method needs. Without it, a GET needs a reader and anything else an admin. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Needs {
    Role value();

    /** Whether the emergency credential will do. */
    boolean orEmergency() default false;
}
