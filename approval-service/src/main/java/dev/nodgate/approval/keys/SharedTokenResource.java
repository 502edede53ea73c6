package dev.nodgate.approval.keys;

import dev.nodgate.api.SharedTokenView;
import dev.nodgate.approval.authority.AuthorityVersion;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.jdbi.v3.core.Handle;

@Path("/shared-token")
@FromDashboard
public class SharedTokenResource {
    private final Store store;
    private final Database database;
    private final Caller caller;

    SharedTokenResource(Store store, Database database, Caller caller) {
        this.store = store;
        this.database = database;
        this.caller = caller;
    }

    public static SharedTokenView current(Handle sql) {
        return sql.select("select state from shared_token")
                .map(Database.json(SharedTokenView.class))
                .one();
    }

    @GET
    public SharedTokenView get() {
        return database.read(SharedTokenResource::current);
    }

    @PUT
    public SharedTokenView set(byte[] json) {
        Boolean enabled =
                new Body(StrictJson.STANDARD.parse(json)).withOnly("enabled").bool("enabled");
        if (enabled == null) throw Problem.invalid("\"enabled\" is required.");
        String operator = caller.get().name();
        return store.changeAndWait(tx -> {
            var after = new SharedTokenView(enabled, operator, tx.now());
            tx.sql().execute("update shared_token set state = ?", (Object) Wire.bytes(after));
            tx.publish(new AuthorityEvent.SharedTokenSet(
                    tx.moment().newId(), tx.now(), AuthorityVersion.next(tx), enabled, operator));
            return after;
        });
    }
}
