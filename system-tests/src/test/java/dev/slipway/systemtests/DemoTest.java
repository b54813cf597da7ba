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
import java.util.ArrayList;
import java.util.Collection;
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

        List<String> pages = new ArrayList<>(assertAppsAnswer(slipway(server, "demo"), server));
        pages.addAll(assertAppsAnswer(slipway(server, "demo"), server));
        assertThat(slipway(server, "services", "list", "-stack", "demo").lines())
                .filteredOn(line -> line.contains("running"))
                .hasSize(3);
        assertThat(Processes.naming(server.home())).isNotEmpty();

        slipway(server, "stop");
        assertThat(Processes.naming(server.home())).isEmpty();
        assertThat(ProcessHandle.allProcesses()
                        .map(process -> process.info().commandLine().orElse("")))
                .noneMatch(command -> pages.stream()
                        .anyMatch(page -> command.contains(
                                "http.server " + URI.create(page).getPort() + " ")));
    }

    private static Collection<String> assertAppsAnswer(String printed, LocalInstance server) throws IOException {
        assertThat(printed).contains("Apply complete!", server.address() + "/ui/");
        Map<String, String> pages = PAGE.matcher(printed)
                .results()
                .collect(Collectors.toMap(match -> match.group(1), match -> match.group(2)));
        assertThat(pages).containsOnlyKeys("web-1", "web-2", "web-3");
        for (Map.Entry<String, String> page : pages.entrySet()) {
            assertThat(Api.fetch(HttpRequest.newBuilder(URI.create(page.getValue()))))
                    .asString(UTF_8)
                    .contains("Hello from " + page.getKey());
        }
        return pages.values();
    }

    private static String slipway(LocalInstance server, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("./slipway"));
        command.addAll(List.of(arguments));
        return Program.run(command, server.clientEnvironment(), Build.ROOT)
                .succeeded()
                .out();
    }
}
