package dev.nodgate.api;

import java.util.List;

/** What notifications are set up. It names no secret. */
public record Destinations(List<Destination> destinations, List<RouteView> routes) {
    public record Destination(String name, boolean on, String detail) {}
}
