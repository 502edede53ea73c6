package dev.nodgate.notify.delivery;

/** A Slack message that can be updated or replied to. */
public record Posted(String channel, String ts) {}
