package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs leave nothing behind in the server. Each margin is less than one for each run, so a steady leak passes it. */
@SystemTest
@Tag("slow")
final class EnduranceTest {
    private static final int WARM_UP = 15;
    private static final int RUNS = 50;
    private static final int MARGIN = 20;
    private static final long HEAP_MARGIN = 8L << 20;

    private record Level(long threads, long virtualThreads, long descriptors, long connections, long heapBytes) {}

    @Test
    void fiftyRunsLeaveThreadsDescriptorsConnectionsAndHeapLevel(Lab lab, LocalInstance server) throws Exception {
        List<Host> hosts = lab.hosts(3);
        Stack stack = lab.stack(server, "rollout").on(hosts);
        stack.apply("-var", "release=0", "-var", "diary=/dev/null").succeeded();
        apply(stack, 1, WARM_UP);
        Level before = level(server.process().pid());

        apply(stack, WARM_UP + 1, RUNS);

        // Pools let their idle threads go, and the last run's connections close, in their own time.
        Patience.await("the server is back at " + before)
                .pollInterval(Duration.ofSeconds(5))
                .untilAsserted(() -> {
                    Level after = level(server.process().pid());
                    System.out.printf("Before %d runs: %s%nAfter them: %s%n", RUNS, before, after);
                    assertThat(after.threads()).isLessThanOrEqualTo(before.threads() + MARGIN);
                    assertThat(after.virtualThreads()).isLessThanOrEqualTo(before.virtualThreads() + MARGIN);
                    assertThat(after.descriptors()).isLessThanOrEqualTo(before.descriptors() + MARGIN);
                    assertThat(after.connections()).isLessThanOrEqualTo(before.connections() + MARGIN);
                    assertThat(after.heapBytes()).isLessThanOrEqualTo(before.heapBytes() + HEAP_MARGIN);
                });
        for (Host host : hosts) {
            assertThat(host.ledger()).hasSize(1 + WARM_UP + RUNS).doesNotHaveDuplicates();
        }
    }

    private static void apply(Stack stack, int first, int runs) throws IOException, InterruptedException {
        for (int release = first; release < first + runs; release++) {
            String accepted = stack.server()
                    .api()
                    .post(
                            "/v1/stacks/" + stack.name() + "/runs",
                            "{\"action\": \"apply\", \"auto_approve\": true, \"variables\": {\"release\": " + release
                                    + "}}")
                    .body();
            RunView run = stack.server()
                    .api()
                    .awaitRun(Json.read(accepted, RunView.class).id());
            assertThat(run.status()).as("%s", run).isEqualTo(RunStatus.SUCCEEDED);
        }
    }

    /** The histogram follows a full collection, so it counts only what is in use. */
    private static Level level(long pid) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String histogram = Program.run(jcmd, Long.toString(pid), "GC.class_histogram")
                .succeeded()
                .out();
        long heap = number(histogram, "Total +\\d+ +(\\d+)");
        assertThat(heap).as("the heap in %s", histogram).isPositive();
        return new Level(
                entries(pid, "task"),
                number(histogram, ": +(\\d+) +\\d+ +java\\.lang\\.VirtualThread "),
                entries(pid, "fd"),
                Program.run("ss", "-Htnp")
                        .succeeded()
                        .out()
                        .lines()
                        .filter(line -> line.contains("pid=" + pid + ","))
                        .count(),
                heap);
    }

    private static long number(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .sum();
    }

    private static long entries(long pid, String directory) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("/proc", Long.toString(pid), directory))) {
            return entries.count();
        }
    }
}
