package dev.slipway.cli.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.shell.Style;
import dev.slipway.cli.testing.Runs;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StepStatus;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlainProgressTest {
    private final StringWriter log = new StringWriter();
    private Instant now = Runs.START;
    private final PlainProgress progress = new PlainProgress(new PrintWriter(log), Style.PLAIN, () -> now);

    @Test
    void printsWholeLinesHoweverTheOutputIsCutAndMixed() {
        List.of(
                        Runs.changed(Runs.run(RunStatus.APPLYING)),
                        Runs.changed(Runs.step("a", StepStatus.RUNNING)),
                        Runs.changed(Runs.step("b", StepStatus.RUNNING)),
                        Runs.output("a", "hel\u001b[3"),
                        Runs.output("b", "other\r\n"),
                        // Another executor takes the step over.
                        Runs.changed(Runs.step("a", StepStatus.RUNNING)),
                        Runs.output("a", "1mlo\nno newline"),
                        Runs.changed(Runs.step("a", StepStatus.SUCCEEDED)))
                .forEach(progress::accept);

        assertThat(log).hasToString("""
                app.a: Running remote-exec (main.tf:12) on a...
                app.b: Running remote-exec (main.tf:12) on b...
                app.b (remote-exec): other
                app.a (remote-exec): hello
                app.a (remote-exec): no newline
                app.a: remote-exec (main.tf:12) on a complete [1/2]
                """);
    }

    @Test
    void breaksASilenceOnceInAWhile() {
        progress.accept(Runs.changed(Runs.run(RunStatus.APPLYING)));
        progress.accept(Runs.changed(Runs.step("a", StepStatus.RUNNING)));
        for (int second = 0; second < 45; second++) {
            now = now.plusSeconds(1);
            progress.tick();
        }

        assertThat(log.toString().lines().skip(1))
                .containsExactly(
                        "Still applying after 30s: 0 of 1 steps done.",
                        "app.a: Still running remote-exec (main.tf:12) after 30s");
    }

    @Test
    void startingTheServerAndWaitingForApprovalAreNoSilence() {
        for (RunStatus status : List.of(RunStatus.AWAITING_APPROVAL, RunStatus.APPLYING)) {
            now = now.plusSeconds(100);
            progress.tick();
            progress.accept(Runs.changed(Runs.run(status)));
            progress.tick();
        }

        assertThat(log.toString()).isEmpty();
    }

    @Test
    void anEndlessLineIsBrokenBetweenCharacters() {
        String text = "x" + "🚀".repeat(100_000);
        OutputLines lines = new OutputLines();
        List<String> all = new ArrayList<>(lines.add(text));
        all.addAll(lines.finish());

        assertThat(all).hasSize(4).noneMatch(line -> Character.isLowSurrogate(line.charAt(0)));
        assertThat(String.join("", all)).isEqualTo(text);
    }
}
