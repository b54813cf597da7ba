package dev.slipway.systemtests.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.access.IssuedToken;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Service;
import dev.slipway.systemtests.harness.SystemTest;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What takes a cluster to show: several gateways, and several pools. */
@SystemTest
final class ReplicasTest {
    @Test
    @Tag("slow")
    void aSecondGatewayKnowsEverySessionAndRevocation(Lab lab, Cluster cluster) throws Exception {
        Service replica = cluster.gateway().replica(Map.of("slipway.limits.requests-per-second", "1000"));
        lab.closeLater(replica::kill);
        String there = replica.address().toString();
        IssuedToken token = Client.token(cluster, "'role': 'viewer'");
        Client bearer = Client.bearing(cluster, token.token());
        String code = bearer.expect(201, "POST", there + "/v1/session/links", "")
                .path("code")
                .asText();
        Client browser = SessionsTest.signIn(cluster, "code", code);
        browser.get(there + "/v1/stacks");
        bearer.get(there + "/v1/stacks");

        Client.admin(cluster).expect(200, "DELETE", "/v1/tokens/" + token.id(), "");

        bearer.expect(401, "POST", there + "/v1/session/links", "");
        Patience.await("the replica has forgotten the token").untilAsserted(() -> {
            bearer.expect(401, "GET", there + "/v1/stacks", "");
            browser.expect(401, "GET", there + "/v1/stacks", "");
        });
    }

    @Test
    void aTokenCannotReachAnotherPoolThroughTheState(Cluster cluster) throws Exception {
        Client usual = Client.of(cluster, "'role': 'operator', 'pools': ['default']");
        usual.run("pool-origin", Client.apply("resource \"terraform_data\" \"a\" {}", true));
        String state = usual.get("/v1/stacks/pool-origin/state").toString();
        String push = "/v1/stacks/pool-elsewhere/state?pool=" + Cluster.IDLE_POOL;
        usual.expect(403, "PUT", push, state);
        Client.admin(cluster).expect(200, "PUT", push, state);

        assertThat(usual.refused(403, "POST", "/v1/stacks/pool-elsewhere/runs", Client.apply("", true)))
                .contains("\"" + Cluster.IDLE_POOL + "\"");
    }
}
