package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.standalone.postgres.PostgresServer;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalBackends;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Scrape;
import dev.slipway.systemtests.harness.Service;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** SIGTERM lets a service finish or hand over what it has. */
@SystemTest
final class DrainTest {
    private static final String HANDED_OVER = "has handed it over";

    @Test
    void anExecutorHandsItsScriptsOver(Lab lab, Cluster cluster) throws IOException {
        LongScript script = new LongScript(lab, cluster, lab.clusterHosts(2));
        Service executor = cluster.executorOn(script.lateHost());
        assertThat(Scrape.of(executor).value("slipway_ssh_connections{pool=\"default\"}"))
                .isPositive();
        assertThat(Scrape.of(cluster.state()).value("slipway_runs{status=\"applying\"}"))
                .isPositive();
        assertThat(Scrape.of(cluster.planner()).names()).contains("slipway_version");
        assertThat(Scrape.of(cluster).value("slipway_http_requests_open")).isPositive();

        executor.terminate();
        script.endOneScript();
        script.finish();

        // An executor that waited for the lease to run out would say that the first went silent.
        assertThat(cluster.api().text("/v1/runs/" + script.run() + "/logs")).contains(HANDED_OVER);
    }

    @Test
    @Tag("slow")
    void aRunOutlastsTheStopOfEachOtherService(Lab lab, Cluster cluster) throws IOException {
        LongScript script = new LongScript(lab, cluster, lab.clusterHosts(2));

        List.of(cluster.planner(), cluster.state(), cluster.gateway()).forEach(Service::terminate);
        assertThat(cluster.logs()).allSatisfy(log -> assertThat(log).content().doesNotContain("requests unanswered"));
        script.endOneScript();
        cluster.running();

        script.finish();
    }

    @Test
    @Tag("slow")
    void aGatewayFinishesARequestButRefusesNewOnesAndWaits(Lab lab, Cluster cluster) throws Exception {
        Stack stack = lab.stack(cluster).write("main.tf", "resource \"terraform_data\" \"a\" {}");
        stack.apply("-pool", "nobody", "-detach").succeeded();
        String queued = stack.lastRun().id();
        Patience.await("the queue's lag shows")
                .ignoreExceptionsInstanceOf(AssertionError.class)
                .until(() -> Scrape.of(cluster.state()).value("slipway_queue_lag_seconds{pool=\"nobody\"}") > 1);
        assertThat(Scrape.of(cluster.state()).value("slipway_queue_lag_batches{pool=\"nobody\"}"))
                .isOne();
        FutureTask<HttpResponse<String>> waiting =
                new FutureTask<>(() -> cluster.api().send("GET", "/v1/runs/" + queued + "?wait=10m", ""));
        Thread.startVirtualThread(waiting);
        String body = "{\"action\": \"plan\", \"files\": {\"main.tf\": \"\"}}";
        try (Socket slow =
                new Socket(cluster.address().getHost(), cluster.address().getPort())) {
            write(
                    slow,
                    "POST /v1/stacks/drained/runs HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
                            + cluster.token() + "\r\nContent-Length: " + body.length() + "\r\n\r\n"
                            + body.substring(0, 5));
            Patience.await("both are open").until(() -> Scrape.of(cluster).value("slipway_http_requests_open") >= 2);

            cluster.gateway().signal("TERM");

            assertThat(waiting.get().statusCode()).isEqualTo(503);
            Patience.await("a new request is refused")
                    .until(() -> cluster.api().send("GET", "/v1/runs", "").statusCode() == 503);
            assertThat(cluster.api().sendBare("GET", "/q/health/ready", "").statusCode())
                    .isEqualTo(503);
            assertThat(cluster.api().sendBare("GET", "/q/health/live", "").statusCode())
                    .isEqualTo(200);
            write(slow, body.substring(5));
            assertThat(new BufferedReader(new InputStreamReader(slow.getInputStream(), StandardCharsets.UTF_8))
                            .readLine())
                    .contains("202");
        } finally {
            cluster.gateway().terminate();
            cluster.running().api().post("/v1/runs/" + queued + "/cancel", "");
        }
    }

    @Test
    @Tag("slow")
    void theLocalServerHandsScriptsToItsNextStartAndLetsACommandEnd(Lab lab) throws Exception {
        LocalInstance server = lab.closeLater(new LocalInstance("drained"));
        LongScript script = new LongScript(lab, server, lab.hosts(2));
        Stack local = lab.stack(server).write("main.tf", """
                resource "terraform_data" "a" {
                  provisioner "local-exec" { command = "echo begun; until [ -e release ]; do sleep 0.1; done" }
                }""");
        Program apply = lab.closeLater(local.cli().start("apply", "-auto-approve"));
        Patience.await("the command runs")
                .until(() -> apply.printed().lines().anyMatch(line -> line.endsWith("begun")));

        server.process().destroy();
        Patience.await("the server drains")
                .until(() -> server.api().sendBare("GET", "/q/health/ready", "").statusCode() == 503);
        Files.createFile(local.directory().resolve("release"));
        script.endOneScript();

        apply.await().succeeded();
        script.finish();
        assertThat(local.lastRun().status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(server.api().text("/v1/runs/" + script.run() + "/logs")).contains(HANDED_OVER);
    }

    @Test
    @Tag("slow")
    void withoutItsDatabaseTheStateServiceIsAliveButNotReady(Cluster cluster) throws Exception {
        assumeTrue(cluster.backends() instanceof LocalBackends, "A new container would have another port");
        PostgresServer postgres = ((LocalBackends) cluster.backends()).postgres();
        String state = cluster.state().address().toString();

        postgres.close();
        try {
            assertThat(cluster.api()
                            .sendBare("GET", state + "/q/health/ready", "")
                            .statusCode())
                    .isEqualTo(503);
            assertThat(cluster.api()
                            .sendBare("GET", state + "/q/health/live", "")
                            .statusCode())
                    .isEqualTo(200);
            assertThat(Scrape.of(cluster.state()).value("slipway_database_up")).isZero();
        } finally {
            postgres.start();
        }

        cluster.running();
        Patience.await("the gauges are back")
                .until(() -> Scrape.of(cluster.state()).value("slipway_database_up") == 1);
    }

    private static void write(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
    }
}
