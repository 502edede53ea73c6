package dev.nodgate.approval.switches;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.Page;
import dev.nodgate.api.SettingView;
import dev.nodgate.approval.authority.AuthorityVersion;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Switch;
import dev.nodgate.events.Worded;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.walls.WallInput;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.Arrays;
import java.util.List;
import org.jdbi.v3.core.Handle;

@Path("/settings")
@FromDashboard
public class SettingResource {
    private final Store store;
    private final Database database;
    private final Caller caller;

    SettingResource(Store store, Database database, Caller caller) {
        this.store = store;
        this.database = database;
        this.caller = caller;
    }

    public static List<SettingView> all(Handle sql) {
        return Arrays.stream(Switch.values()).map(key -> current(sql, key)).toList();
    }

    @GET
    public Page<SettingView> list() {
        return new Page<>(database.read(SettingResource::all), null);
    }

    @PUT
    @Path("/{name}")
    public SettingView set(String name, byte[] json) {
        Switch key = Worded.find(Switch.class, name)
                .orElseThrow(() -> Problem.notFound("The settings are: " + Worded.choices(Switch.class) + "."));
        var body = new Body(StrictJson.STANDARD.parse(json)).withOnly("enabled", "names");
        Boolean enabled = body.bool("enabled");
        List<String> names = body.has("names") ? WallInput.names(body, key) : null;
        if (enabled == null && names == null) throw Problem.invalid("Give \"enabled\", \"names\" or both.");
        String operator = caller.get().name();
        return store.changeAndWait(tx -> {
            SettingView before = current(tx.sql(), key);
            var after = new SettingView(
                    key,
                    requireNonNullElse(enabled, before.enabled()),
                    requireNonNullElse(names, before.names()),
                    operator,
                    tx.now());
            tx.sql()
                    .execute(
                            "insert into switches values (?, ?) on conflict (key) do update set state = excluded.state",
                            key.word(),
                            Wire.bytes(after));
            tx.publish(new AuthorityEvent.SwitchSet(
                    tx.moment().newId(),
                    tx.now(),
                    AuthorityVersion.next(tx),
                    key,
                    after.enabled(),
                    after.names(),
                    operator));
            return after;
        });
    }

    private static SettingView current(Handle sql, Switch key) {
        return sql.select("select state from switches where key = ?", key.word())
                .map(Database.json(SettingView.class))
                .findOne()
                .orElseGet(() -> new SettingView(key, true, key.initially().names(), null, null));
    }
}
