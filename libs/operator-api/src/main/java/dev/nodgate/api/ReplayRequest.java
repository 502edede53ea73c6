package dev.nodgate.api;

import dev.nodgate.events.AuthoritySnapshot;

/** What the dashboard hands the audit service, which holds the history and not the policies. */
public record ReplayRequest(byte[] policy, int days, AuthoritySnapshot today) {}
