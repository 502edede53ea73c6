package dev.nodgate.approval.keys;

import dev.nodgate.api.KeyView;
import dev.nodgate.api.Page;
import dev.nodgate.approval.authority.AuthorityVersion;
import dev.nodgate.events.AgentKey;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.team.Keyring;
import dev.nodgate.policy.walls.WallInput;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/keys")
@FromDashboard
public class KeyResource {
    private static final Duration LONGEST_OVERLAP = Duration.ofDays(7);

    private final Store store;
    private final Database database;
    private final Caller caller;

    KeyResource(Store store, Database database, Caller caller) {
        this.store = store;
        this.database = database;
        this.caller = caller;
    }

    @GET
    public Page<KeyView> list(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        var listing = new Listing(KeyTable.SELECT);
        if (cursor != null) listing.where("id < ?", Params.cursorId(cursor));
        return listing.read(database, "id desc", Listing.limit(limit), (row, context) -> {
            byte[] state = row.getBytes(1);
            KeyView key = Wire.read(state, KeyTable.Stored.class).view(null);
            return new Listing.Item<>(key, key.id().toString(), state.length);
        });
    }

    @POST
    public KeyView issue(byte[] json) {
        var body = new Body(StrictJson.STANDARD.parse(json)).withOnly("name", "agents", "owner");
        String operator = caller.get().name();
        List<String> agents = WallInput.agents(body);
        String name = body.has("name") ? WallInput.name(body, "name") : agents.get(0);
        String owner = body.has("owner") ? WallInput.name(body, "owner").strip() : operator;
        String token = Keyring.newToken();
        return store.changeAndWait(tx -> {
            var issued = new AuthorityEvent.KeyIssued(
                    tx.moment().newId(),
                    tx.now(),
                    AuthorityVersion.next(tx),
                    tx.moment().newId(),
                    name,
                    agents,
                    owner,
                    operator,
                    new AuthorityEvent.Digest(Keyring.digestOf(token)));
            return KeyTable.save(tx, new KeyTable.Stored(issued.agentKey(), issued, null, null), issued)
                    .view(token);
        });
    }

    @POST
    @Path("/{id}/rotation")
    public KeyView rotate(String id, byte[] json) {
        UUID keyId = Params.id("a key", id);
        var body = new Body(json.length == 0 ? Json.Obj.EMPTY : StrictJson.STANDARD.parse(json))
                .withOnly("overlap_minutes");
        long overlap =
                Params.number("overlap_minutes", body.number("overlap_minutes"), 0, LONGEST_OVERLAP.toMinutes(), 0);
        String operator = caller.get().name();
        String token = Keyring.newToken();
        return store.changeAndWait(tx -> {
            KeyTable.Stored old = KeyTable.existing(tx.sql(), keyId);
            if (old.revoked() != null) throw new Problem(409, "revoked", "This key is revoked. Issue a new one.");
            var rotated = new AuthorityEvent.KeyRotated(
                    tx.moment().newId(),
                    tx.now(),
                    AuthorityVersion.next(tx),
                    keyId,
                    old.issued().name(),
                    tx.now().plus(Duration.ofMinutes(overlap)),
                    operator,
                    new AuthorityEvent.Digest(Keyring.digestOf(token)));
            AgentKey key = old.key().rotated(rotated.content().digest(), rotated.oldWorksUntil());
            return KeyTable.save(tx, new KeyTable.Stored(key, old.issued(), rotated, null), rotated)
                    .view(token);
        });
    }

    /** One that is already revoked is left as it is. */
    @DELETE
    @Path("/{id}")
    public KeyView revoke(String id) {
        UUID keyId = Params.id("a key", id);
        String operator = caller.get().name();
        return store.changeAndWait(tx -> {
            KeyTable.Stored old = KeyTable.existing(tx.sql(), keyId);
            if (old.revoked() != null) return old.view(null);
            var revoked = new AuthorityEvent.KeyRevoked(
                    tx.moment().newId(),
                    tx.now(),
                    AuthorityVersion.next(tx),
                    keyId,
                    old.issued().name(),
                    operator);
            return KeyTable.save(tx, new KeyTable.Stored(old.key(), old.issued(), old.rotated(), revoked), revoked)
                    .view(null);
        });
    }
}
