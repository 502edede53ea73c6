package dev.nodgate.client;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The call did not run. */
public abstract sealed class GateException extends RuntimeException {
    private GateException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The gate said no. The message is meant for the model. */
    public static final class Refused extends GateException {
        private final String code;
        private final transient @Nullable Answer answer;

        Refused(Answer answer) {
            super(answer.message(), null);
            this.code = answer.status();
            this.answer = answer;
        }

        Refused(String code, String message) {
            super(message, null);
            this.code = code;
            this.answer = null;
        }

        /** The action's status, such as {@code denied}, or the error's code, such as {@code payload_changed}. */
        public String code() {
            return code;
        }

        public Optional<Answer> answer() {
            return Optional.ofNullable(answer);
        }
    }

    /** No usable answer came, which also means no. */
    public static final class Unreachable extends GateException {
        Unreachable(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }
}
