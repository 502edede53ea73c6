package dev.nodgate.notify.routing;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.nodgate.api.RouteView;
import dev.nodgate.events.Ids;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Store;
import dev.nodgate.notify.delivery.Courier;
import dev.nodgate.notify.delivery.Lane;
import dev.nodgate.notify.delivery.Medium;
import dev.nodgate.notify.mail.MailCourier;
import dev.nodgate.notify.subjects.Subject;
import io.quarkus.arc.All;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

@Path("/notifications/routes")
@FromDashboard
public class Routes {
    private static final int MAX_ROUTES = 200;
    private static final Pattern CHANNEL = Pattern.compile("#[\\p{L}\\p{N}._-]{1,80}|[CGD][A-Z0-9]{2,30}");
    private static final Pattern NAME = Pattern.compile("\\P{Cc}{1,256}");

    record NewRoute(
            @Nullable String agent,
            @Nullable String tool,
            @Nullable String rule,
            @Nullable String to) {}

    private final List<Courier> couriers;
    private final Store store;
    private final Caller caller;

    Routes(@All List<Courier> couriers, Store store, Caller caller) {
        this.couriers = couriers;
        this.store = store;
        this.caller = caller;
    }

    public static List<RouteView> all(Handle sql) {
        return select(sql, "true");
    }

    public boolean reachPeople() {
        return isOn(Medium.SLACK) || isOn(Medium.MAIL) || isOn(Medium.SLACK_WEBHOOK);
    }

    /** Every route that matches; and for a medium that none does, its default. */
    public Set<Lane> lanesFor(Handle sql, Subject subject) {
        if (!reachPeople()) return Set.of();
        String matches = Stream.of("agent", "tool", "rule")
                .map(
                        "? like replace(replace(replace(replace(%s, '!', '!!'), '%%', '!%%'), '_', '!_'), '*', '%%') escape '!'"
                                ::formatted)
                .collect(joining(" and "));
        Set<Lane> lanes = lanesOf(select(sql, matches, subject.agent(), subject.tool(), subject.rule()));
        Set<Medium> routed = lanes.stream().map(Lane::medium).collect(Collectors.toSet());
        defaults()
                .filter(lane -> lane.medium() != Medium.WEBHOOK && !routed.contains(lane.medium()))
                .forEach(lanes::add);
        return lanes;
    }

    public Set<Lane> everyLane(Handle sql) {
        Set<Lane> lanes = lanesOf(all(sql));
        defaults().forEach(lanes::add);
        return lanes;
    }

    @POST
    public RouteView add(byte[] json) {
        NewRoute given = Params.body(json, NewRoute.class);
        String to = Strings.nullToEmpty(given.to()).strip();
        if (!CHANNEL.matcher(to).matches() && !MailCourier.isAddress(to)) {
            throw Problem.invalid(
                    "\"to\" must be a Slack channel, such as #payments or C012AB3CD, or one mail address.");
        }
        if (!isOn(laneOf(to).medium()))
            throw Problem.invalid("That needs " + (to.contains("@") ? "NODGATE_SMTP_URL" : "NODGATE_SLACK_BOT_TOKEN")
                    + ", which is not set.");
        var route = new RouteView(
                Ids.next(),
                pattern("agent", given.agent()),
                pattern("tool", given.tool()),
                pattern("rule", given.rule()),
                to,
                caller.get().name());
        return store.changeAndWait(tx -> {
            if (all(tx.sql()).size() >= MAX_ROUTES)
                throw Problem.invalid("There are " + MAX_ROUTES + " routes already.");
            tx.sql()
                    .execute(
                            "insert into routes values (?, ?, ?, ?, ?, ?)",
                            route.id(),
                            route.agent(),
                            route.tool(),
                            route.rule(),
                            route.to(),
                            route.addedBy());
            return route;
        });
    }

    @DELETE
    @Path("/{id}")
    public RouteView remove(String id) {
        UUID routeId = Params.id("a route", id);
        return store.changeAndWait(tx -> {
            RouteView route = select(tx.sql(), "id = ?", routeId).stream()
                    .findFirst()
                    .orElseThrow(() -> Problem.notFound("No route has this id."));
            tx.sql().execute("delete from routes where id = ?", routeId);
            return route;
        });
    }

    private static String pattern(String field, @Nullable String given) {
        if (given == null || given.isBlank()) return "*";
        if (NAME.matcher(given).matches()) return given.strip();
        throw Problem.invalid("\"" + field + "\" must be at most 256 characters, with no control characters.");
    }

    private Stream<Lane> defaults() {
        return couriers.stream().flatMap(courier -> courier.defaultLanes().stream());
    }

    private Set<Lane> lanesOf(List<RouteView> routes) {
        return routes.stream()
                .map(route -> laneOf(route.to()))
                .filter(lane -> isOn(lane.medium()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Lane laneOf(String address) {
        return new Lane(address.contains("@") ? Medium.MAIL : Medium.SLACK, address);
    }

    private boolean isOn(Medium medium) {
        return couriers.stream().anyMatch(courier -> courier.media().contains(medium));
    }

    private static List<RouteView> select(Handle sql, String condition, Object... arguments) {
        return sql.select("select * from routes where " + condition + " order by id", arguments)
                .map((row, context) -> new RouteView(
                        row.getObject(1, UUID.class),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6)))
                .list();
    }
}
