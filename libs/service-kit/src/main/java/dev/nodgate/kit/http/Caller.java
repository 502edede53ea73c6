package dev.nodgate.kit.http;

import dev.nodgate.api.Operator;
import jakarta.enterprise.context.RequestScoped;
import org.jspecify.annotations.Nullable;

/** The operator behind the current request. */
@RequestScoped
public class Caller {
    private @Nullable Operator operator;

    public void set(Operator verified) {
        operator = verified;
    }

    public Operator get() {
        if (operator == null) throw Problem.unauthorized("Nobody is signed in.");
        return operator;
    }
}
