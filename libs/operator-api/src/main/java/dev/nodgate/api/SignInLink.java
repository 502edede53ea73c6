package dev.nodgate.api;

import java.time.Instant;

/** A link that signs the local operator in, once. */
public record SignInLink(String url, Instant expiresAt) {}
