package dev.nodgate.notify.delivery;

/** One place that is sent to. No lane waits for another. The address is empty where a medium has only one. */
public record Lane(Medium medium, String address) {
    public static Lane of(Medium medium) {
        return new Lane(medium, "");
    }
}
