package dev.nodgate.api;

import dev.nodgate.events.json.Json;
import java.util.UUID;

/** The Block Kit message built for a request. */
public record SlackMessageView(UUID id, Json message, boolean sent) {}
