package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the README's curl example as it is printed. */
@SystemTest
final class ReadmeTest {
    @Test
    void theCurlExampleStartsAndFollowsARun(LocalInstance server) throws IOException {
        String example = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(Build.ROOT.resolve("README.md")))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains("curl "))
                .findFirst()
                .orElseThrow();

        Outcome outcome = Program.run(List.of("sh", "-ec", example), server.clientEnvironment(), Build.ROOT)
                .succeeded();

        assertThat(outcome.out()).contains("event: step", "\"status\":\"succeeded\"", "\"value\":\"hello\"");
    }
}
