package dev.nodgate.approval.policies;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.api.Page;
import dev.nodgate.api.PolicyList;
import dev.nodgate.api.PolicyView;
import dev.nodgate.approval.authority.AuthorityVersion;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.json.Json;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.file.PolicyFile;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestQuery;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

@Path("/policies")
@FromDashboard
public class PolicyResource {
    private static final long ANY_VERSION = -1;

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
        return new PolicyList(page.items(), page.next(), database.read(AuthorityVersion::current));
    }

    @GET
    @Path("/{name}")
    public PolicyView get(String name) {
        return database.read(sql -> existing(sql, name));
    }

    @PUT
    @Path("/{name}")
    public PolicyView apply(String name, @RestQuery @Nullable String replaces, byte[] file) {
        return publish(
                name, PolicyFile.decode(file), Params.number("replaces", replaces, 0, Long.MAX_VALUE, ANY_VERSION));
    }

    @GET
    @Path("/{name}/versions")
    public Page<PolicyView> versions(
            String name, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return PolicyTable.history(database, name, cursor, Listing.limit(limit));
    }

    @POST
    @Path("/{name}/versions/{version}/restore")
    public PolicyView restore(String name, String version) {
        long number = Params.number("version", version, 1, Long.MAX_VALUE, 0);
        PolicyView old = database.read(sql -> PolicyTable.version(sql, Params.text("name", name), number))
                .orElseThrow(() -> Problem.notFound("This policy has no such version."));
        return publish(name, old.source(), ANY_VERSION);
    }

    @GET
    @Path("/{name}/vars")
    public Json vars(String name) {
        return PolicyFile.parse(get(name).source()).vars();
    }

    @PUT
    @Path("/{name}/vars/{key}")
    public PolicyView setVar(String name, String key, byte[] value) {
        PolicyView current = get(name);
        String changed = PolicyFile.withVar(current.source(), key, StrictJson.STANDARD.parse(value))
                .orElseThrow(() -> Problem.notFound("This policy has no such var."));
        return publish(name, PolicyFile.decode(changed.getBytes(UTF_8)), current.version());
    }

    @DELETE
    @Path("/{name}")
    public void delete(String name) {
        String operator = caller.get().name();
        store.changeAndWait(tx -> {
            PolicyView policy = existing(tx.sql(), name);
            var deleted = new AuthorityEvent.PolicyDeleted(
                    tx.moment().newId(), tx.now(), AuthorityVersion.next(tx), name, operator);
            PolicyTable.add(tx, deleted, name, policy.version(), operator, null);
            return policy;
        });
    }

    /** Publishes over the version {@code replaces}, which is 0 for a policy that must be new. */
    private PolicyView publish(String name, String source, long replaces) {
        String stated = PolicyFile.parse(source).name();
        if (!stated.equals(name)) {
            throw new Problem(
                    400, "invalid_policy", "The file's name, \"" + stated + "\", is not the one it is saved under.");
        }
        String operator = caller.get().name();
        return store.changeAndWait(tx -> {
            if (replaces != ANY_VERSION) requireCurrent(tx.sql(), name, replaces);
            int version = PolicyTable.lastVersion(tx.sql(), name) + 1;
            var applied = new AuthorityEvent.PolicyApplied(
                    tx.moment().newId(),
                    tx.now(),
                    AuthorityVersion.next(tx),
                    name,
                    version,
                    operator,
                    new AuthorityEvent.Source(source));
            PolicyTable.add(tx, applied, name, version, operator, source);
            return existing(tx.sql(), name);
        });
    }

    private static void requireCurrent(Handle sql, String name, long version) {
        Optional<PolicyView> current = PolicyTable.find(sql, name);
        if (current.map(PolicyView::version).orElse(0) == version) return;
        String change = current.map(now -> now.appliedBy() + " has published version " + now.version())
                .orElse("It was deleted");
        throw new Problem(409, "policy_changed", change + " meanwhile, so nothing was saved.");
    }

    private static PolicyView existing(Handle sql, String name) {
        return PolicyTable.find(sql, Params.text("name", name))
                .orElseThrow(() -> Problem.notFound("No policy has this name."));
    }
}
