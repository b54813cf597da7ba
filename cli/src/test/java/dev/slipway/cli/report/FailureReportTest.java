package dev.slipway.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.shell.Style;
import dev.slipway.cli.testing.Runs;
import dev.slipway.contracts.api.StepView;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FailureReportTest {
    @Test
    void namesTheHostThePlaceTheStatusAndTheOutput() {
        assertThat(render(Runs.failed("web1", 7, "installing\n\u001b[31mno space\u001b[2J\n")))
                .isEqualTo("""
                Error: remote-exec failed on web1

                  host:        web1
                  resource:    app.web1
                  step:        remote-exec at main.tf:12
                  exit status: 7
                  cause:       The script failed.
                  last output:
                    | installing
                    | no space

                """);
    }

    @Test
    void foldsHostsThatFailedAlikeAndKeepsTheOthersApart() {
        String report = render(
                Runs.failed("a1", 1, "a1: timed out after 31s"),
                Runs.failed("b1", 1, "b1: timed out after 30s"),
                Runs.failed("c1", 1, "disk full"),
                Runs.failed("d1", 2, "disk full"));

        assertThat(report)
                .containsSubsequence("failed on 2 hosts", "a1, b1", "last output (a1)", "failed on c1", "failed on d1");
    }

    @Test
    void showsTheEndOfLongOutputAndHowToGetTheRest() {
        String manyLines =
                IntStream.rangeClosed(1, 50).mapToObj(i -> "line " + i).collect(Collectors.joining("\n"));

        assertThat(render(Runs.failed("a", 1, manyLines)))
                .contains("line 31", "line 50", "slipway logs -step a r1")
                .doesNotContain("line 30");
        assertThat(render(Runs.failed("a", 1, "x".repeat(5000) + "end")))
                .contains("| ...x", "xend", "slipway logs -step a r1")
                .hasSizeLessThan(1000);
    }

    @Test
    void staysShortWhenEveryHostFailsDifferently() {
        String report = render(IntStream.range(0, 100)
                .mapToObj(i -> Runs.failed("h" + i, i + 1, ""))
                .toArray(StepView[]::new));

        assertThat(report.lines().filter(line -> line.startsWith("Error:"))).hasSize(10);
        assertThat(report).contains("90 more steps failed: h10, h11");
    }

    private static String render(StepView... steps) {
        return FailureReport.render("r1", List.of(steps), Style.PLAIN);
    }
}
