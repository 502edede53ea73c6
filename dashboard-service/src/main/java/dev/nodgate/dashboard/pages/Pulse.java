package dev.nodgate.dashboard.pages;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.nodgate.api.Health;
import dev.nodgate.api.ServiceHealth;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.events.Service;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The services' health, asked for at most a few times a second however many pages are open. */
@Singleton
public class Pulse {
    private static final Duration FRESH_FOR = Duration.ofMillis(400);

    private final Supplier<List<ServiceHealth>> services;

    Pulse(DashboardSettings settings) {
        // Not the request workers: all of those may be waiting for this very answer.
        Executor workers = Executors.newCachedThreadPool(
                new ThreadFactoryBuilder().setDaemon(true).build());
        Map<Service, URI> urls = ImmutableMap.of(
                Service.GATE, settings.gateUrl(),
                Service.APPROVAL, settings.approvalUrl(),
                Service.AUDIT, settings.auditUrl(),
                Service.NOTIFY, settings.notifyUrl());
        services = Suppliers.memoizeWithExpiration(() -> ask(urls, workers), FRESH_FOR);
    }

    public List<ServiceHealth> services() {
        return services.get();
    }

    private static List<ServiceHealth> ask(Map<Service, URI> urls, Executor workers) {
        var answers = urls.entrySet().stream()
                .map(entry -> CompletableFuture.supplyAsync(
                        () -> describe(entry.getKey(), Health.of(entry.getValue())), workers))
                .toList();
        var answering = new ServiceHealth(Service.DASHBOARD, true, 0, 0, 0);
        return Stream.concat(answers.stream().map(CompletableFuture::join), Stream.of(answering))
                .toList();
    }

    private static ServiceHealth describe(Service service, Health health) {
        return new ServiceHealth(
                service,
                health.isUp(),
                health.figure(Health.Data::recordsRead),
                health.figure(Health.Data::recordsBehind),
                health.figure(Health.Data::outboxBytes));
    }
}
