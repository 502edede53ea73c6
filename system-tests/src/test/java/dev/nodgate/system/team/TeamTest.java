package dev.nodgate.system.team;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nodgate.api.CallerTokens;
import dev.nodgate.api.Operator;
import dev.nodgate.events.Service;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Http;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.util.List;

/** Gives a test colleagues, and waits for both gates to have what an operator changed. */
abstract class TeamTest extends SystemTest {
    /** Calls the approval service as the dashboard would for someone whom it has signed in. */
    record Colleague(Http approval) {
        Reply approve(Reply request) {
            return decide(request, "'verdict':'approve'");
        }

        Reply edit(Reply request, String params) {
            return decide(request, "'verdict':'approve','params':" + params);
        }

        Reply decide(Reply request, String fields) {
            String body = "{'params_hash':'" + request.text("params_hash") + "'," + fields + "}";
            return approval.post("/approvals/" + request.id() + "/decision", body.replace('\'', '"'));
        }

        List<String> mine(Agent agent) {
            return approval.get("/approvals?mine=true&agent=" + agent.name())
                    .json()
                    .findValuesAsText("id");
        }
    }

    Colleague colleague(String name, String... groups) {
        var tokens =
                new CallerTokens(Service.APPROVAL, nodgate.stack().secrets().callerKey(Service.APPROVAL));
        return new Colleague(Http.at(nodgate.ports().url(Service.APPROVAL))
                .bearing(tokens.tokenFor(new Operator(name, List.of(groups)))));
    }

    /** It must succeed. */
    Reply change(String method, String path, String body) {
        Reply reply = operator.send(method, path, body);
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        awaitBothGates();
        return reply;
    }

    void awaitBothGates() {
        nodgate.awaitAuthority(nodgate.gate());
        nodgate.awaitAuthority(secondGate);
    }

    List<String> loggedTypes(String query) {
        return operator.get("/audit?" + query).json().findValuesAsText("type");
    }
}
