package dev.nodgate.approval.freezes;

import dev.nodgate.approval.plans.PlanQueue;
import dev.nodgate.approval.requests.RequestQueue;
import dev.nodgate.events.Freeze;
import dev.nodgate.kit.store.Database;
import jakarta.inject.Singleton;

/** Denies what frozen agents have waiting. It runs again and again, for what was still on its way here. */
@Singleton
public class FreezeSweep {
    /** For a table with {@code agent} and {@code id} columns. It takes a freeze's name. Once that is lifted, it finds only what is older, by the time in its id. */
    public static final String COVERS = """
        status = 'pending' and exists (
            select from (select agent as name, frozen_at, lifted from freezes) frozen
            where name = ? and btrim(agent) like replace(regexp_replace(name, '([!%_])', '!\\1', 'g'), '*', '%') escape '!'
              and (not lifted or ('x' || left(replace(id::text, '-', ''), 12))::bit(48)::bigint < extract(epoch from frozen_at) * 1000))""";

    private final Database database;
    private final RequestQueue requests;
    private final PlanQueue plans;

    FreezeSweep(Database database, RequestQueue requests, PlanQueue plans) {
        this.database = database;
        this.requests = requests;
        this.plans = plans;
    }

    public void denyWaiting() {
        for (Freeze freeze : database.read(FreezeResource::toSweep)) {
            requests.denyFrozen(freeze);
            plans.denyFrozen(freeze);
        }
    }
}
