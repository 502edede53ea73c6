package dev.nodgate.approval.freezes;

import dev.nodgate.api.Page;
import dev.nodgate.approval.authority.AuthorityVersion;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Freeze;
import dev.nodgate.events.PlanEvent;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.mask.TextMasker;
import dev.nodgate.policy.walls.WallInput;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

@Path("/freezes")
@FromDashboard
public class FreezeResource {
    public static final String FORGOTTEN =
            "lifted and frozen_at < now() - interval '" + Freeze.REMEMBERED_FOR.toHours() + " hours'";

    private static final int MAX_REASON = 500;

    private final Store store;
    private final Database database;
    private final FreezeSweep sweep;
    private final Caller caller;

    FreezeResource(Store store, Database database, FreezeSweep sweep, Caller caller) {
        this.store = store;
        this.database = database;
        this.sweep = sweep;
        this.caller = caller;
    }

    public static List<Freeze> recent(Handle sql) {
        return select(sql, "not (" + FORGOTTEN + ")");
    }

    /** A request that arrives later still than this is void at the gate. */
    static List<Freeze> toSweep(Handle sql) {
        return select(sql, "not lifted or frozen_at > now() - interval '1 minute'");
    }

    @GET
    public Page<Freeze> list() {
        return new Page<>(database.read(sql -> select(sql, "not lifted")), null);
    }

    /** It answers once what was waiting has been denied. */
    @PUT
    @Path("/{agent}")
    public Freeze freeze(String agent, byte[] json) {
        String name = nameIn(agent);
        String reason = TextMasker.mask(
                new Body(StrictJson.STANDARD.parse(json)).withOnly("reason").requiredText("reason"));
        if (reason.length() > MAX_REASON)
            throw Problem.invalid("\"reason\" is longer than " + MAX_REASON + " characters.");
        String operator = caller.get().name();
        Freeze made = store.changeAndWait(tx -> impose(tx, name, operator, reason));
        sweep.denyWaiting();
        return made;
    }

    static Freeze impose(Tx tx, String agent, String operator, String reason) {
        var frozen = new AuthorityEvent.Frozen(
                tx.moment().newId(),
                tx.now(),
                AuthorityVersion.next(tx),
                agent,
                operator,
                new PlanEvent.Reason(reason));
        return save(tx, frozen.freeze(), frozen);
    }

    @DELETE
    @Path("/{agent}")
    public Freeze lift(String agent) {
        String name = nameIn(agent);
        String operator = caller.get().name();
        return store.changeAndWait(tx -> {
            Freeze freeze = select(tx.sql(), "not lifted and agent = ?", name).stream()
                    .findFirst()
                    .orElseThrow(() -> Problem.notFound("No freeze has just this name."));
            return save(
                    tx,
                    freeze.asLifted(),
                    new AuthorityEvent.Unfrozen(
                            tx.moment().newId(), tx.now(), AuthorityVersion.next(tx), name, operator));
        });
    }

    /** A space from copying and pasting would freeze nobody. */
    private static String nameIn(String path) {
        return WallInput.agent(new Body(new Json.Obj(Map.of("agent", new Json.Str(path.strip())))));
    }

    private static Freeze save(Tx tx, Freeze freeze, AuthorityEvent change) {
        tx.sql().execute("""
                insert into freezes values (?, ?, ?, ?)
                on conflict (agent) do update set frozen_at = excluded.frozen_at, lifted = excluded.lifted, state = excluded.state""", freeze.agent(), freeze.frozenAt(), freeze.lifted(), Wire.bytes(freeze));
        tx.publish(change);
        return freeze;
    }

    private static List<Freeze> select(Handle sql, String condition, Object... arguments) {
        return Plain.records(
                sql, Freeze.class, "select state from freezes where " + condition + " order by agent", arguments);
    }
}
