package dev.nodgate.approval.policies;

import dev.nodgate.api.Page;
import dev.nodgate.api.PolicyList;
import dev.nodgate.api.PolicyView;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.policy.file.PolicyError;
import dev.nodgate.policy.file.PolicyFile;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestQuery;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

@Path("/policies")
@FromDashboard
public class PolicyResource {
    private final Store store;
    private final Database database;
    private final Caller caller;

    PolicyResource(Store store, Database database, Caller caller) {
        this.store = store;
        this.database = database;
        this.caller = caller;
    }

    @GET
    public PolicyList list(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        Page<PolicyView> page = PolicyTable.list(database, cursor, Listing.limit(limit));
        return new PolicyList(page.items(), page.next(), database.read(PolicyTable::authorityVersion));
    }

    @GET
    @Path("/{name}")
    public PolicyView get(String name) {
        return database.read(sql -> existing(sql, name));
    }

    @PUT
    @Path("/{name}")
    public PolicyView apply(String name, byte[] file) {
        String source = checked(name, file);
        String operator = caller.get().name();
        return store.changeAndWait(tx -> {
            int version = PolicyTable.lastVersion(tx.sql(), name) + 1;
            var applied = new AuthorityEvent.PolicyApplied(
                    tx.moment().newId(),
                    tx.now(),
                    PolicyTable.authorityVersion(tx.sql()) + 1,
                    name,
                    version,
                    operator,
                    new AuthorityEvent.Source(source));
            PolicyTable.add(tx, applied, name, version, operator, source);
            return existing(tx.sql(), name);
        });
    }

    @DELETE
    @Path("/{name}")
    public void delete(String name) {
        String operator = caller.get().name();
        store.changeAndWait(tx -> {
            PolicyView policy = existing(tx.sql(), name);
            var deleted = new AuthorityEvent.PolicyDeleted(
                    tx.moment().newId(), tx.now(), PolicyTable.authorityVersion(tx.sql()) + 1, name, operator);
            PolicyTable.add(tx, deleted, name, policy.version(), operator, null);
            return policy;
        });
    }

    private static String checked(String name, byte[] file) {
        try {
            String source = PolicyFile.decode(file);
            String stated = PolicyFile.parse(source).name();
            if (stated.equals(name)) return source;
            throw new Problem(400, "invalid_policy", "The file's name, \"" + stated + "\", is not the one in the URL.");
        } catch (PolicyError e) {
            throw new Problem(400, "invalid_policy", String.valueOf(e.getMessage()), e.line());
        }
    }

    private static PolicyView existing(Handle sql, String name) {
        return PolicyTable.find(sql, Params.text("name", name))
                .orElseThrow(() -> Problem.notFound("No policy has this name."));
    }
}
