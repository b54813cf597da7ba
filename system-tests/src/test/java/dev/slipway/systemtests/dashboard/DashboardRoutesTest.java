package dev.slipway.systemtests.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunView;
import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.SystemTest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the gateway serves for the dashboard, seen without a browser. */
@SystemTest
final class DashboardRoutesTest {
    @Test
    void theFilesNeedNoTokenAndComeWithAPolicy(LocalInstance server) throws Exception {
        Api api = server.api();
        assertThat(api.sendBare("GET", "/", "").headers().firstValue("Location"))
                .contains("/ui/");
        assertThat(api.sendBare("GET", "/ui", "").headers().firstValue("Location"))
                .contains("/ui/");

        HttpResponse<String> page = api.sendBare("GET", "/ui/", "");
        assertThat(page.body()).contains("<title>Slipway</title>");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        String tag = page.headers().firstValue("ETag").orElseThrow();
        assertThat(api.sendBare("GET", "/ui/", "", "If-None-Match", tag).statusCode())
                .isEqualTo(304);

        for (String path : List.of("/ui/absent.js", "/ui/api", "/ui/..%2fapplication.properties", "/ui/%2e%2e/x.js")) {
            assertThat(api.sendBare("GET", path, "").statusCode()).as(path).isEqualTo(404);
        }
    }

    @Test
    void eventsAreFilteredAndAStackHasItsLastRun(Lab lab, LocalInstance server) throws Exception {
        Api api = server.api();
        String stack = lab.stack(server).name();
        String request = Json.text(Map.of(
                "action",
                "apply",
                "auto_approve",
                true,
                "files",
                Map.of("main.tf", "resource \"terraform_data\" \"a\" { count = 2 }")));
        String id = Json.read(api.post("/v1/stacks/" + stack + "/runs", request).body(), RunView.class)
                .id();
        RunView run = api.awaitRun(id);
        String events = "/v1/runs/" + id + "/events";

        assertThat(api.text(events + "?types=run")).contains("event: run").doesNotContain("event: step");
        assertThat(api.text(
                        events + "?types=step&step=" + api.steps(id).getLast().id()))
                .contains("terraform_data.a[1]")
                .doesNotContain("terraform_data.a[0]", "event: run");
        assertThat(api.send("GET", events + "?types=run,", "").body()).contains("bad_request", "run, step, output");
        assertThat(api.send("GET", events + "?step=absent", "").statusCode()).isEqualTo(404);

        api.awaitRun(
                Json.read(api.post("/v1/stacks/" + stack + "/services/list", "").body(), RunView.class)
                        .id());
        assertThat(api.stack(stack).lastRun()).isEqualTo(run);
    }
}
