package dev.slipway.systemtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a step leaves running stays running. */
@SystemTest
final class BackgroundTest {
    @Test
    void anAppAnswersAfterTheApplyAndAThousandMoreRequests(Lab lab, LocalInstance server) throws IOException {
        Host host = lab.hosts(1).getFirst();

        lab.stack(server, "background").on(List.of(host)).apply().succeeded();

        Patience.await("the app listens").until(() -> !host.read("app").isEmpty());
        ProcessHandle app =
                ProcessHandle.of(Long.parseLong(host.lines("app").get(0))).orElseThrow();
        lab.closeLater(() -> Processes.kill(app));
        URI page =
                URI.create("http://" + host.address() + ":" + host.lines("app").get(1) + "/");
        assertThat(Api.fetch(HttpRequest.newBuilder(page))).asString(UTF_8).isEqualTo("1");

        host.cutConnections();
        for (int request = 2; request <= 1001; request++) {
            assertThat(Api.fetch(HttpRequest.newBuilder(page))).asString(UTF_8).isEqualTo(Integer.toString(request));
        }
    }
}
