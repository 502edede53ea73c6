package dev.nodgate.notify.delivery;

import com.google.common.collect.Lists;
import dev.nodgate.api.DeliveryView;
import dev.nodgate.api.Destinations;
import dev.nodgate.api.Page;
import dev.nodgate.events.Ids;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.notify.routing.RouteTable;
import dev.nodgate.notify.routing.Routes;
import io.quarkus.arc.All;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/notifications")
@FromDashboard
public class DeliveryResource {
    private final List<Courier> couriers;
    private final Routes routes;
    private final Store store;
    private final Database database;

    DeliveryResource(@All List<Courier> couriers, Routes routes, Store store, Database database) {
        this.couriers = couriers;
        this.routes = routes;
        this.store = store;
        this.database = database;
    }

    @GET
    public Page<DeliveryView> list(
            @RestQuery @Nullable String status, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return NoticeTable.list(database, status, cursor, Listing.limit(limit));
    }

    @GET
    @Path("/destinations")
    public Destinations destinations() {
        return new Destinations(
                couriers.stream()
                        .flatMap(courier -> courier.describe().stream())
                        .sorted(Comparator.comparing(Destinations.Destination::name))
                        .toList(),
                database.read(RouteTable::all));
    }

    /** Returns the notices' ids. */
    @POST
    @Path("/tests")
    public Page<UUID> test() {
        List<Notice> tests = database.read(routes::everyLane).stream()
                .map(lane -> Notice.of(Ids.next(), lane, Notice.Kind.TEST, null, new byte[0]))
                .toList();
        if (tests.isEmpty()) throw new Problem(409, "no_destination", "No destination is set up.");
        return store.changeAndWait(tx -> {
            tests.forEach(notice -> NoticeTable.add(tx, notice, tx.now()));
            return new Page<>(Lists.transform(tests, Notice::id), null);
        });
    }
}
