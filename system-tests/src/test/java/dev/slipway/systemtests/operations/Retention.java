package dev.slipway.systemtests.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Scrape;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;

/** Makes history on a server that prunes every second, and makes it old. */
record Retention(LocalInstance server) {
    private static final String ROUNDS = "slipway_prunings_total{status=\"succeeded\"}";

    String run(String stack, String action, String configuration, RunStatus expected) throws Exception {
        return start(stack, action, configuration, true, expected);
    }

    String unapproved(String stack, String configuration) throws Exception {
        return start(stack, "apply", configuration, false, RunStatus.AWAITING_APPROVAL);
    }

    /** Sends a request that answers with a run, and waits for the run. */
    String post(String path, String json, RunStatus expected) throws Exception {
        HttpResponse<String> response = server.api().post(path, json);
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 202);
        RunView run =
                server.api().awaitRun(Json.read(response.body(), RunView.class).id());
        assertThat(run.status()).as("%s", run).isEqualTo(expected);
        return run.id();
    }

    void ageEverything() throws Exception {
        for (String column : List.of("blobs.created_at", "task_firings.ended_at", "runs.ended_at")) {
            String[] parts = column.split("\\.", 2);
            server.storage().execute("update %1$s set %2$s = %2$s - interval '91 days'".formatted(parts[0], parts[1]));
        }
    }

    /** One round may be under way, and a blob takes two. */
    void awaitPruning() throws IOException {
        double rounds = Scrape.of(server).value(ROUNDS);
        Patience.await("pruning")
                .failFast(() -> assertThat(Scrape.of(server).value("slipway_prunings_total{status=\"failed\"}"))
                        .isZero())
                .until(() -> Scrape.of(server).value(ROUNDS) >= rounds + 3
                        && server.storage()
                                .column("select id from blobs where unused_since is not null")
                                .isEmpty());
    }

    List<String> runs() throws Exception {
        return server.storage().column("select id from runs");
    }

    List<String> blobs() throws Exception {
        return server.storage().column("select id from blobs");
    }

    private String start(String stack, String action, String configuration, boolean approved, RunStatus expected)
            throws Exception {
        String directory = server.home().getParent().toString();
        Map<String, Object> request = Map.of(
                "action",
                action,
                "auto_approve",
                approved,
                "files",
                Map.of("main.tf", configuration),
                "caller",
                new Caller(directory, directory, Map.of("PATH", System.getenv("PATH"))));
        return post("/v1/stacks/" + stack + "/runs", Json.text(request), expected);
    }
}
