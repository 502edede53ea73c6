package dev.nodgate.cli.login;

import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.Secrets;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tokens that {@code nodgate login} keeps in the data directory. */
public record SavedSignIn(
        URI dashboard,
        Provider provider,
        String accessToken,
        @Nullable String refreshToken,
        Instant expiresAt) {
    private static final Duration MARGIN = Duration.ofSeconds(20);

    public static SavedSignIn obtain(URI dashboard, Provider provider, List<String> scopes) {
        return of(dashboard, provider, provider.signIn(scopes), null);
    }

    public static Optional<SavedSignIn> read(DataDir data) {
        try {
            return Optional.of(Wire.read(Files.readAllBytes(file(data)), SavedSignIn.class));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            throw new Failure("cannot read " + file(data) + "; run \"nodgate login\" again");
        }
    }

    public void save(DataDir data) {
        try {
            PrivateFiles.write(file(data), Wire.pretty(this));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void end(DataDir data) throws IOException {
        Files.delete(file(data));
        if (refreshToken != null) provider.revoke(refreshToken);
    }

    /** A token from the environment wins, unless it is the local operator's, which single sign-on turns off. */
    public boolean standsInFor(Endpoint named) {
        String token = named.token();
        return named.url().resolve("/").equals(dashboard.resolve("/"))
                && (token == null || token.startsWith(Secrets.OPERATOR_PREFIX));
    }

    public Endpoint endpoint() {
        return new Endpoint(dashboard, accessToken);
    }

    public Endpoint refreshed(DataDir data) {
        if (refreshToken == null || Instant.now().plus(MARGIN).isBefore(expiresAt)) return endpoint();
        SavedSignIn renewed = of(dashboard, provider, provider.refresh(refreshToken), refreshToken);
        renewed.save(data);
        return renewed.endpoint();
    }

    private static SavedSignIn of(
            URI dashboard, Provider provider, Provider.Tokens tokens, @Nullable String oldRefreshToken) {
        if (tokens.accessToken() == null) throw new Failure("your sign-in has expired; run \"nodgate login\"");
        String refreshToken = tokens.refreshToken() == null ? oldRefreshToken : tokens.refreshToken();
        return new SavedSignIn(
                dashboard,
                provider,
                tokens.accessToken(),
                refreshToken,
                Instant.now().plusSeconds(tokens.expiresIn()));
    }

    private static Path file(DataDir data) {
        return data.root().resolve("login.json");
    }

    @Override
    public String toString() {
        return "a sign-in to " + dashboard;
    }
}
