package dev.nodgate.cli.stack;

import com.google.common.net.InetAddresses;
import dev.nodgate.cli.Failure;
import dev.nodgate.events.Service;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;

/** Every port of the stack, counted from the dashboard's. */
public record Ports(int base) {
    private static final int SPAN = 20;

    public Ports {
        if (base < 1 || base > 65_536 - SPAN) throw Failure.wrongUse("--port must be from 1 to " + (65_536 - SPAN));
    }

    public int http(Service service) {
        return base
                + switch (service) {
                    case DASHBOARD -> 0;
                    case GATE -> 1;
                    case APPROVAL -> 2;
                    case AUDIT -> 3;
                    case NOTIFY -> 4;
                };
    }

    public int metrics(Service service) {
        return http(service) + 10;
    }

    public int postgres() {
        return base + 5;
    }

    public int kafka() {
        return base + 6;
    }

    int kafkaController() {
        return base + 7;
    }

    public URI url(Service service) {
        return URI.create("http://" + Host.LOOPBACK + ":" + http(service));
    }

    public static boolean isListening(int port) {
        try {
            new Socket(InetAddresses.forString(Host.LOOPBACK), port).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    public void requireFree() {
        for (Service service : Service.values()) {
            requireFree(http(service), service.word());
            requireFree(metrics(service), service.word() + " metrics");
        }
        requireFree(postgres(), "postgres");
        requireFree(kafka(), "kafka");
        requireFree(kafkaController(), "kafka's controller");
    }

    private static void requireFree(int port, String use) {
        try {
            new ServerSocket(port, 1, InetAddresses.forString(Host.LOOPBACK)).close();
        } catch (IOException e) {
            throw new Failure("port %d (for %s) is busy or not allowed: %s. Free it, or choose other ports with --port"
                    .formatted(port, use, e.getMessage()));
        }
    }
}
