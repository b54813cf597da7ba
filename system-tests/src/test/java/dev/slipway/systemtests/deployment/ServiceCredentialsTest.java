package dev.slipway.systemtests.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.state.ExecutorCalls;
import dev.slipway.contracts.state.PlannerCalls;
import dev.slipway.contracts.state.StateClient;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.ClaimRequest;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.Renewal;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Workspaces;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What the token of each service is good for, and that no service starts without its secrets. */
@SystemTest
final class ServiceCredentialsTest {
    private static final String GATEWAY = "gateway";
    private static final String PLANNER = "planner";
    private static final String EXECUTOR = "executor";

    @Test
    void aTokenOpensOnlyItsServicesRoutes(Cluster cluster) throws Exception {
        Map<String, String> tokens = Map.of(
                GATEWAY, cluster.gateway().setting("slipway.service-token"),
                PLANNER, cluster.planner().setting("slipway.service-token"),
                EXECUTOR, cluster.executor().setting("slipway.service-token"));
        Map<String, List<String>> routes = Map.of(
                "GET stacks", List.of(GATEWAY),
                "GET stacks/none/state", List.of(GATEWAY),
                "POST runs/none/approve", List.of(GATEWAY),
                "POST blobs", List.of(GATEWAY),
                "GET planning/stacks", List.of(PLANNER),
                "GET planning/tasks", List.of(PLANNER),
                "POST planning/runs/none/load", List.of(PLANNER),
                "POST leases", List.of(EXECUTOR),
                "GET blobs/none", List.of(GATEWAY, PLANNER, EXECUTOR));

        try (HttpClient client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            for (Map.Entry<String, List<String>> route : routes.entrySet()) {
                for (Map.Entry<String, String> caller : tokens.entrySet()) {
                    assertThat(status(client, cluster, route.getKey(), caller.getValue()))
                            .as("%s by the %s", route.getKey(), caller.getKey())
                            .isIn(route.getValue().contains(caller.getKey()) ? List.of(200, 400, 404) : List.of(403));
                }
                assertThat(status(client, cluster, route.getKey(), cluster.sharedToken()))
                        .isIn(200, 400, 404);
                assertThat(status(client, cluster, route.getKey(), cluster.token()))
                        .isEqualTo(401);
            }
        }
        assertThatThrownBy(() ->
                        new PlannerCalls(new StateClient(cluster.state().address(), tokens.get(EXECUTOR))).openStacks())
                .hasMessageContaining("executors of the pool \"default\" is not good for this call");
    }

    @Test
    void anExecutorWorksOnlyInItsOwnPool(Lab lab, Cluster cluster) throws Exception {
        ExecutorCalls own = calls(cluster, cluster.idlePoolToken());
        ExecutorCalls other = calls(cluster, cluster.executor().setting("slipway.service-token"));
        Stack stack = lab.stack(cluster).write("main.tf", "resource \"terraform_data\" \"a\" {}");
        String run = stack.apply("-detach", "-pool=" + Cluster.IDLE_POOL)
                .succeeded()
                .out()
                .strip();
        List<String> batches = Patience.await("a batch of the run")
                .until(() -> cluster.storage().batches(run), found -> !found.isEmpty());

        assertThatThrownBy(() -> other.claim(new ClaimRequest("other", Cluster.IDLE_POOL, false, batches)))
                .hasMessageContaining("cannot be used in the pool \"" + Cluster.IDLE_POOL + "\"");
        assertThat(other.claim(new ClaimRequest("other", "default", false, batches)))
                .isEmpty();
        assertThat(other.keep(new Workspaces.Held("own", Set.of(run))).runs()).isEmpty();
        assertThat(own.keep(new Workspaces.Held("own", Set.of(run))).runs()).containsExactly(run);

        Claim claim = own.claim(new ClaimRequest("own", Cluster.IDLE_POOL, false, batches))
                .getFirst();
        List<Renewal> renewal = List.of(new Renewal(claim.batch(), claim.fence(), List.of()));
        assertThat(other.renew(renewal)).isEmpty();
        assertThat(own.renew(renewal)).extracting(Lease::standing).containsExactly(Lease.Standing.HELD);

        assertThat(cluster.api().send("POST", "/v1/runs/" + run + "/cancel", "").statusCode())
                .isIn(200, 202);
        finish(own, claim);
        assertThat(cluster.api().awaitRun(run).status()).isEqualTo(RunStatus.CANCELLED);
    }

    @Test
    void aServiceWithoutItsSecretSaysWhichAndEnds(Cluster cluster) throws IOException {
        assertThat(cluster.state().runWith("slipway.secret-key", "").exited(1).printed())
                .contains("Error: SLIPWAY_SECRET_KEY is not set.", "openssl rand -base64 32")
                .doesNotContain("\tat ");
        assertThat(cluster.state()
                        .runWith("slipway.database.password", "")
                        .exited(1)
                        .printed())
                .contains("Error: SLIPWAY_DATABASE_PASSWORD is not set.");
        assertThat(cluster.gateway()
                        .runWith("slipway.admin-token", "")
                        .exited(1)
                        .printed())
                .contains("Error: SLIPWAY_ADMIN_TOKEN is not set.");
        assertThat(cluster.planner()
                        .runWith("slipway.service-token", "")
                        .exited(1)
                        .printed())
                .contains("Error: SLIPWAY_SERVICE_TOKEN is not set.");
        assertThat(cluster.executor()
                        .runWith("slipway.kafka.password", "")
                        .exited(1)
                        .printed())
                .contains("SLIPWAY_KAFKA_PASSWORD");
    }

    /** Reports each step as cancelled, as an executor would. */
    private static void finish(ExecutorCalls calls, Claim claim) {
        List<Report> reports = claim.input().steps().stream()
                .<Report>map(step -> new Report.Ended(step.id(), StepResult.of(StepStatus.CANCELLED), Instant.now()))
                .toList();
        calls.store(SealedReports.seal(
                claim.batch(),
                claim.fence(),
                1,
                reports,
                new Sealer(Base64.getDecoder().decode(claim.key()))));
    }

    private static ExecutorCalls calls(Cluster cluster, String token) {
        return new ExecutorCalls(new StateClient(cluster.state().address(), token));
    }

    private static int status(HttpClient client, Cluster cluster, String route, String token) throws Exception {
        String[] parts = route.split(" ", 2);
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        cluster.state().address().resolve("/internal/v1/" + parts[1]))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + token);
        if (parts[0].equals("POST")) {
            request.header("Content-Type", parts[1].equals("blobs") ? "application/octet-stream" : "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString("[]"));
        }
        return client.send(request.build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
