package dev.slipway.executor.localexec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunLocal;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.step.TestExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class LocalExecTest {
    /** A child, an orphan in the command's group, and a child in a group of its own. Each prints its id. */
    private static final String FAMILY =
            "sleep 50 & echo $!; (sleep 50 & echo $!); setsid sleep 50 & echo $!; echo ready; wait";

    @TempDir
    Path directory;

    private TestExecutor executor;

    @BeforeEach
    void open() {
        executor = TestExecutor.in(directory);
    }

    @AfterEach
    void close() {
        executor.close();
    }

    private static RunLocal command(String text) {
        return new RunLocal(text, List.of(), null, Map.of(), false);
    }

    private String outputOf(RunLocal work) {
        TestBatch batch = executor.batch(work);
        assertThat(batch.run().getFirst().status()).as("%s", batch.results()).isEqualTo(StepStatus.SUCCEEDED);
        return batch.output();
    }

    @Test
    void itHasTheCallersEnvironmentUnderItsOwnAndNothingOfTheServers() {
        RunLocal env = new RunLocal("env", List.of("env"), null, Map.of("my.name", "$x 'y'", "CALLER", "block"), false);
        assertThat(outputOf(env).lines())
                .containsExactlyInAnyOrder("PATH=/usr/bin:/bin", "CALLER=block", "my.name=$x 'y'", "PWD=" + directory);
        assertThat(outputOf(command("echo $CALLER"))).isEqualTo("yes\n");
    }

    @Test
    void itRunsInTheCallersDirectoryOrItsWorkingDirWithNoInput() throws IOException {
        Files.createDirectory(directory.resolve("a b"));
        assertThat(outputOf(command("cat; pwd; printf error >&2"))).isEqualTo(directory + "\nerror");
        assertThat(outputOf(new RunLocal("pwd", List.of(), "a b", Map.of(), false)))
                .isEqualTo(directory + "/a b\n");
    }

    @Test
    void aFailureHasItsExitStatusAndOutputAndStopsTheBatch() {
        TestBatch batch = executor.batch(command("echo why; exit 3"), command("touch ran"));
        List<StepResult> results = batch.run();
        assertThat(results).extracting(StepResult::status).containsExactly(StepStatus.FAILED, StepStatus.SKIPPED);
        assertThat(results.getFirst().exitStatus()).isEqualTo(3);
        assertThat(batch.output()).isEqualTo("why\n");
        assertThat(directory).isEmptyDirectory();
        assertThat(executor.run(command("kill -KILL 0")).exitStatus()).isEqualTo(137);
    }

    @Test
    void whatCannotStartSaysWhy() {
        assertThat(failure(new RunLocal("x", List.of("no-such-shell"), null, Map.of(), false)))
                .isEqualTo("The interpreter \"no-such-shell\" is not an executable file in any directory of PATH.");
        assertThat(failure(new RunLocal("x", List.of(), "missing", Map.of(), false)))
                .isEqualTo("working_dir, \"missing\", is not a directory.");
        assertThat(failure(command("a\0b"))).contains("NUL");
        assertThat(failure(command("#".repeat(4 << 20)))).contains("could not be started", "too long");
    }

    private String failure(RunLocal work) {
        StepResult result = executor.run(work);
        assertThat(result.status()).isEqualTo(StepStatus.FAILED);
        return result.error().message();
    }

    @Test
    void secretsAreMaskedInTheCommandAndItsOutputAndQuietHidesTheCommand() {
        String secret = "pass\"word";
        TestBatch batch = executor.batch(
                        command("echo 'a pass\"word b'"),
                        new RunLocal("printf pass; printf '\"word'", List.of(), null, Map.of(), true))
                .masking(secret);
        batch.run();
        assertThat(batch.output()).isEqualTo("a (sensitive value) b\n(sensitive value)");
        assertThat(batch.notices())
                .containsExactly(
                        "Executing: [\"/bin/sh\" \"-c\" \"echo 'a (sensitive value) b'\"]",
                        "Executing: (hidden by quiet = true)");
    }

    @Test
    void pastTheLimitTheStartAndTheEndOfTheOutputAreKept() {
        assertThat(outputOf(command("seq 500000; printf '\\377'")))
                .startsWith("1\n2\n")
                .contains("bytes of output left out")
                .endsWith("500000\n\ufffd")
                .hasSizeLessThanOrEqualTo(TestExecutor.OUTPUT_LIMIT);
    }

    @Test
    void whatItLeavesInTheBackgroundHoldsNothingUpAndMayGoOnPrinting() throws IOException {
        String waits = "for i in $(seq 500); do [ -e go ] && break; sleep 0.1; done";
        assertThat(outputOf(command("(" + waits + "; seq 500000 && touch survived) & echo started")))
                .isEqualTo("started\n");
        Files.createFile(directory.resolve("go"));
        await().until(() -> Files.exists(directory.resolve("survived")));
    }

    @Test
    void cancellingEndsEveryProcessAfterItHasHadItsSay() throws InterruptedException {
        TestBatch batch = executor.batch(command("trap 'echo bye; exit 0' TERM; " + FAMILY), command("touch ran"));
        Thread thread = batch.start();
        await().until(() -> batch.output().contains("ready"));
        batch.cancel();
        thread.join();
        assertThat(batch.results())
                .extracting(StepResult::status)
                .containsExactly(StepStatus.CANCELLED, StepStatus.CANCELLED);
        assertThat(batch.output()).endsWith("bye\n");
        assertFamilyEnded(batch);
    }

    @Test
    void aTimeoutEndsEvenProcessesThatIgnoreSigterm() {
        TestBatch batch = executor.batch(command("trap '' TERM; " + FAMILY)).within(Duration.ofSeconds(3));
        assertThat(batch.run().getFirst().error().message())
                .isEqualTo("The step passed its timeout of 3s. The command was stopped.");
        assertFamilyEnded(batch);
    }

    @Test
    void aLostLeaseEndsTheCommandAndReportsNoResult() throws InterruptedException {
        TestBatch batch = executor.batch(command(FAMILY));
        Thread thread = batch.start();
        await().until(() -> batch.output().contains("ready"));
        thread.interrupt();
        thread.join();
        assertThat(batch.results()).isEmpty();
        assertFamilyEnded(batch);
    }

    private static void assertFamilyEnded(TestBatch batch) {
        List<String> ids =
                batch.output().lines().filter(line -> line.matches("\\d+")).toList();
        assertThat(ids).hasSize(3);
        // A zombie has no command.
        await().until(() -> ids.stream()
                .flatMap(id -> ProcessHandle.of(Long.parseLong(id)).stream())
                .allMatch(process -> process.info().command().isEmpty()));
    }

    @Test
    void nothingIsLaunchedUntilTheStartIsStored() {
        TestBatch batch = executor.batch(command("touch ran"))
                .storedWhen(new CompletableFuture<>())
                .within(Duration.ofMillis(500));
        assertThat(batch.run().getFirst().error().message()).endsWith("Nothing was run.");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aCommandThatAnEarlierClaimStartedIsInterruptedAndOneThatItDidNotIsRun() {
        assertThat(executor.batch(command("touch a"), command("touch b"))
                        .after(StepStatus.RUNNING)
                        .run())
                .extracting(StepResult::status)
                .containsExactly(StepStatus.INTERRUPTED, StepStatus.SKIPPED);
        executor.batch(command("touch c"), command("touch d"))
                .after(StepStatus.SUCCEEDED)
                .run();
        assertThat(directory.toFile().list()).containsExactly("d");
    }
}
