package dev.nodgate.dashboard.signin;

import dev.nodgate.api.SignInLink;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.events.Entropy;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The secrets that sign a browser in: a link that works once, and the session that it opens. */
@Singleton
public class Passes {
    public static final String FORGOTTEN = "expires_at < now()";
    static final Duration SESSION_LIFE = Duration.ofHours(12);

    private static final Duration LINK_LIFE = Duration.ofMinutes(15);
    private static final String LINK = "link";
    private static final String SIGNED_OUT = "signed-out";
    private static final String SESSION = "session";

    private final Store store;
    private final Database database;
    private final URI dashboard;

    Passes(Store store, Database database, DashboardSettings settings) {
        this.store = store;
        this.database = database;
        dashboard = settings.url();
    }

    public SignInLink newLink() {
        String code = Entropy.secret();
        Instant expiresAt = store.changeAndWait(tx -> issue(tx, LINK, code, LINK_LIFE));
        return new SignInLink(dashboard.resolve("/sign-in?code=" + code).toString(), expiresAt);
    }

    /** Uses the link up. Returns the new session's secret, or empty if the link is not valid. */
    Optional<String> redeem(String code) {
        String session = Entropy.secret();
        return store.changeAndWait(tx -> {
            if (!revoke(tx, LINK, code)) return Optional.empty();
            issue(tx, SESSION, session, SESSION_LIFE);
            return Optional.of(session);
        });
    }

    boolean isOpen(String session) {
        return exists(SESSION, session);
    }

    private boolean exists(String kind, String secret) {
        return database.read(sql -> sql.select(
                        "select true from passes where digest = ? and expires_at > now()", Digests.of(kind, secret))
                .mapTo(boolean.class)
                .findOne()
                .isPresent());
    }

    void close(String session) {
        store.changeAndWait(tx -> revoke(tx, SESSION, session));
    }

    /** The provider's session lives in a cookie, so a copy of that cookie must be refused until it expires. */
    void noteSignOut(String idToken, Instant expiresAt) {
        store.changeAndWait(tx -> tx.sql()
                .execute(
                        "insert into passes values (?, ?) on conflict do nothing",
                        Digests.of(SIGNED_OUT, idToken),
                        expiresAt));
    }

    boolean hasSignedOut(String idToken) {
        return exists(SIGNED_OUT, idToken);
    }

    /** Browsers send a host's cookies to all of its ports, so two dashboards on one machine need two names. */
    String cookieName() {
        return "nodgate_session_" + dashboard.getPort();
    }

    private static Instant issue(Tx tx, String kind, String secret, Duration life) {
        Instant expiresAt = tx.now().plus(life);
        tx.sql().execute("insert into passes values (?, ?)", Digests.of(kind, secret), expiresAt);
        return expiresAt;
    }

    private static boolean revoke(Tx tx, String kind, String secret) {
        return tx.sql().execute("delete from passes where digest = ? and expires_at > now()", Digests.of(kind, secret))
                == 1;
    }
}
