package dev.nodgate.approval.slack;

import dev.nodgate.api.KnownOperator;
import dev.nodgate.api.Operator;
import dev.nodgate.api.Page;
import dev.nodgate.api.SlackUserView;
import dev.nodgate.events.SlackEvent;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.RestQuery;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

@Path("/")
@FromDashboard
public class SlackUserResource {
    static final String HAS_LAPSED = "signed_in_at < now() - interval '30 days'";

    private static final Pattern SLACK_ID = Pattern.compile("[A-Z][A-Z0-9]{1,30}");
    private static final String SELECT = "select workspace, slack_user, name, mapped_by, mapped_at, signed_in_at, "
            + HAS_LAPSED + " from slack_users join operators on name = operator";

    private final Store store;
    private final Database database;
    private final Caller caller;

    SlackUserResource(Store store, Database database, Caller caller) {
        this.store = store;
        this.database = database;
        this.caller = caller;
    }

    /** The dashboard's word that its caller is signed in, with these groups. */
    @PUT
    @Path("/operators/me")
    public void signedIn(@RestQuery boolean mayDecide) {
        Operator operator = caller.get();
        store.changeAndWait(tx ->
                tx.sql().execute("""
                insert into operators values (?, ?, ?, ?) on conflict (name)
                do update set groups = excluded.groups, may_decide = excluded.may_decide, signed_in_at = excluded.signed_in_at""", operator.name(), operator.groups().toArray(String[]::new), mayDecide, tx.now()));
    }

    @POST
    @Path("/operators/demotions")
    public void demote(@RestQuery String name) {
        store.changeAndWait(tx -> tx.sql().execute("update operators set may_decide = false where name = ?", name));
    }

    @GET
    @Path("/operators")
    public Page<KnownOperator> operators(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        var listing = new Listing("select name, groups, may_decide, signed_in_at from operators");
        if (cursor != null) listing.where("name > ?", Params.text("cursor", cursor));
        return listing.read(
                database,
                "name",
                Listing.limit(limit),
                (row, context) -> new Listing.Item<>(
                        new KnownOperator(
                                row.getString(1),
                                List.of((String[]) row.getArray(2).getArray()),
                                row.getBoolean(3),
                                row.getTimestamp(4).toInstant()),
                        row.getString(1),
                        0));
    }

    @GET
    @Path("/slack-users")
    public Page<SlackUserView> list(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        var listing = new Listing(SELECT);
        if (cursor != null) listing.where("workspace || '_' || slack_user > ?", Params.text("cursor", cursor));
        return listing.read(
                database,
                "workspace || '_' || slack_user",
                Listing.limit(limit),
                (row, context) -> new Listing.Item<>(view(row), row.getString(1) + "_" + row.getString(2), 0));
    }

    @POST
    @Path("/slack-users")
    public SlackUserView map(byte[] json) {
        var body = new Body(StrictJson.STANDARD.parse(json)).withOnly("workspace", "slack_user", "operator");
        String workspace = slackId("workspace", body.requiredName("workspace"));
        String user = slackId("slack_user", body.requiredName("slack_user"));
        String operator = body.requiredName("operator");
        String admin = caller.get().name();
        return store.changeAndWait(tx -> {
            int mapped = tx.sql().execute("""
                    insert into slack_users select ?, ?, name, ?, ? from operators where name = ? on conflict (workspace, slack_user)
                    do update set operator = excluded.operator, mapped_by = excluded.mapped_by, mapped_at = excluded.mapped_at""", workspace, user, admin, tx.now(), operator);
            if (mapped == 0) throw Problem.invalid("No operator of that name has signed in to the dashboard yet.");
            tx.publish(new SlackEvent.Mapped(tx.moment().newId(), tx.now(), workspace, user, operator, admin));
            return find(tx.sql(), workspace, user);
        });
    }

    @DELETE
    @Path("/slack-users/{workspace}/{user}")
    public SlackUserView unmap(String workspace, String user) {
        String admin = caller.get().name();
        return store.changeAndWait(tx -> {
            SlackUserView old = find(tx.sql(), slackId("workspace", workspace), slackId("user", user));
            tx.sql()
                    .execute(
                            "delete from slack_users where workspace = ? and slack_user = ?",
                            old.workspace(),
                            old.slackUser());
            tx.publish(new SlackEvent.Mapped(
                    tx.moment().newId(), tx.now(), old.workspace(), old.slackUser(), null, admin));
            return old;
        });
    }

    private static String slackId(String field, String given) {
        String id = given.strip().toUpperCase(Locale.ROOT);
        if (SLACK_ID.matcher(id).matches()) return id;
        throw Problem.invalid(
                "\"" + field + "\" must be a Slack id, such as T012AB3CD for a workspace or U012AB3CD for a member.");
    }

    private static SlackUserView find(Handle sql, String workspace, String user) {
        return sql.select(SELECT + " where workspace = ? and slack_user = ?", workspace, user)
                .map((row, context) -> view(row))
                .findOne()
                .orElseThrow(() -> Problem.notFound("That Slack user is not mapped."));
    }

    private static SlackUserView view(ResultSet row) throws SQLException {
        return new SlackUserView(
                row.getString(1),
                row.getString(2),
                row.getString(3),
                row.getString(4),
                row.getTimestamp(5).toInstant(),
                row.getTimestamp(6).toInstant(),
                row.getBoolean(7));
    }
}
