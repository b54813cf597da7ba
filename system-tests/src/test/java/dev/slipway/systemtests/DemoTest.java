package dev.slipway.systemtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The first thing that a new user runs, through the script in the checkout. */
@SystemTest
final class DemoTest {
    private static final Pattern PAGE = Pattern.compile("(?m)^ +(web-\\d) +(http://127\\.0\\.0\\.1:\\d+/) ");

    @Test
    void theDemoLeavesThreeAppsRunningUntilStop(Lab lab) throws IOException {
        LocalInstance server = lab.closeLater(new LocalInstance("demo"));

        assertAppsAnswer(slipway(server, "demo"), server);
        assertAppsAnswer(slipway(server, "demo"), server);
        assertThat(Processes.naming(server.home())).isNotEmpty();

        slipway(server, "stop");
        assertThat(Processes.naming(server.home())).isEmpty();
    }

    private static void assertAppsAnswer(String printed, LocalInstance server) throws IOException {
        assertThat(printed).contains("Apply complete!", server.address().toString());
        Map<String, String> pages = PAGE.matcher(printed)
                .results()
                .collect(Collectors.toMap(match -> match.group(1), match -> match.group(2)));
        assertThat(pages).containsOnlyKeys("web-1", "web-2", "web-3");
        for (Map.Entry<String, String> page : pages.entrySet()) {
            assertThat(Api.fetch(HttpRequest.newBuilder(URI.create(page.getValue()))))
                    .asString(UTF_8)
                    .contains("Hello from " + page.getKey());
        }
    }

    private static String slipway(LocalInstance server, String command) throws IOException {
        return Program.run(List.of("./slipway", command), server.clientEnvironment(), Build.ROOT)
                .succeeded()
                .out();
    }
}
