package dev.nodgate.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the command line signs in. With no issuer, there is only the local operator. */
public record SignInMethod(
        @Nullable String issuer, @Nullable String clientId, List<String> scopes) {}
