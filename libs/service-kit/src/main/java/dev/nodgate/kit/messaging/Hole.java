package dev.nodgate.kit.messaging;

/** A topic's next record was not at the expected offset: some were deleted unread, or the topic was made anew. */
public record Hole(String topic, int partition, long expectedOffset, long foundOffset) {}
