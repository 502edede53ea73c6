package dev.nodgate.notify.routing;

import com.google.common.base.Strings;
import dev.nodgate.api.RouteView;
import dev.nodgate.events.Ids;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Store;
import dev.nodgate.notify.DestinationSetting;
import dev.nodgate.notify.delivery.Medium;
import dev.nodgate.notify.mail.MailCourier;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Path("/notifications/routes")
@FromDashboard
public class RouteResource {
    private static final int MAX_ROUTES = 200;
    private static final Pattern CHANNEL = Pattern.compile("#[\\p{L}\\p{N}._-]{1,80}|[CGD][A-Z0-9]{2,30}");
    private static final Pattern NAME = Pattern.compile("\\P{Cc}{1,256}");

    record NewRoute(
            @Nullable String agent,
            @Nullable String tool,
            @Nullable String rule,
            @Nullable String to) {}

    private final Routes routes;
    private final Store store;
    private final Caller caller;

    RouteResource(Routes routes, Store store, Caller caller) {
        this.routes = routes;
        this.store = store;
        this.caller = caller;
    }

    @POST
    public RouteView add(byte[] json) {
        NewRoute given = Params.body(json, NewRoute.class);
        String to = destination(Strings.nullToEmpty(given.to()).strip());
        var route = new RouteView(
                Ids.next(),
                pattern("agent", given.agent()),
                pattern("tool", given.tool()),
                pattern("rule", given.rule()),
                to,
                caller.get().name());
        return store.changeAndWait(tx -> {
            if (RouteTable.all(tx.sql()).size() >= MAX_ROUTES)
                throw Problem.invalid("There are " + MAX_ROUTES + " routes already.");
            RouteTable.add(tx, route);
            return route;
        });
    }

    @DELETE
    @Path("/{id}")
    public RouteView remove(String id) {
        UUID routeId = Params.id("a route", id);
        return store.changeAndWait(tx -> RouteTable.remove(tx, routeId));
    }

    private String destination(String to) {
        if (!CHANNEL.matcher(to).matches() && !MailCourier.isAddress(to)) {
            throw Problem.invalid(
                    "\"to\" must be a Slack channel, such as #payments or C012AB3CD, or one mail address.");
        }
        Medium medium = Routes.laneOf(to).medium();
        if (routes.isOn(medium)) return to;
        DestinationSetting missing = medium == Medium.MAIL
                ? DestinationSetting.NODGATE_SMTP_URL
                : DestinationSetting.NODGATE_SLACK_BOT_TOKEN;
        throw Problem.invalid("That needs " + missing + ", which is not set.");
    }

    private static String pattern(String field, @Nullable String given) {
        if (given == null || given.isBlank()) return "*";
        if (NAME.matcher(given).matches()) return given.strip();
        throw Problem.invalid("\"" + field + "\" must be at most 256 characters, with no control characters.");
    }
}
