package dev.nodgate.api;

/** How many entries the audit log holds. */
public record AuditSize(long size) {}
