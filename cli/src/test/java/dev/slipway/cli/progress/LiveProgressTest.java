package dev.slipway.cli.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.StatusWriter;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Terminal;
import dev.slipway.cli.testing.Runs;
import dev.slipway.cli.testing.Screen;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.api.StepStatus;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LiveProgressTest {
    private final StringWriter terminal = new StringWriter();
    private Terminal.Size size = new Terminal.Size(24, 80);
    private Instant now = Runs.START;
    private final LiveProgress progress =
            new LiveProgress(new StatusWriter(new PrintWriter(terminal)), () -> size, Style.PLAIN, () -> now);

    @Test
    void showsABarAndTheLastLineOfEachBusyHost() {
        start("web10", "web2", "web3");
        progress.accept(Runs.changed(Runs.step("web3", StepStatus.SUCCEEDED)));
        progress.accept(Runs.output("web2", "first\nsecond\n\n"));
        progress.accept(Runs.output("web10", "10%\r50%"));

        assertThat(screen())
                .containsExactly(
                        "",
                        "  web2   remote-exec (main.tf:12)  1.0s    second",
                        "  web10  remote-exec (main.tf:12)  1.0s    50%",
                        "[##########--------------------] 1/3 steps, 2 running, 1.0s");
    }

    @Test
    void aNarrowTerminalKeepsRoomForTheOutput() {
        size = new Terminal.Size(24, 40);
        start("web1");
        progress.accept(Runs.output("web1", "unpacking nginx\n"));

        assertThat(screen()).contains("  web1  1.0s    unpacking nginx");
    }

    @Test
    void fitsATerminalOfAnySize() {
        String[] hosts = IntStream.range(0, 30)
                .mapToObj(i -> "a-rather-long-host-name-" + i)
                .toArray(String[]::new);
        start(hosts);
        progress.accept(Runs.output(hosts[0], "日本\t🚀".repeat(100)));
        for (int rows = 2; rows < 40; rows += 3) {
            for (int columns = 1; columns < 130; columns++) {
                size = new Terminal.Size(rows, columns);

                assertThat(progress.frame())
                        .hasSizeLessThan(rows)
                        .allMatch(line -> Printable.width(line) < size.columns());
            }
        }
        size = new Terminal.Size(10, 80);
        assertThat(progress.frame()).contains("  and 26 more");
    }

    @Test
    void aScriptCannotCommandTheTerminalEvenAcrossPieces() {
        start("web1");
        progress.accept(Runs.output("web1", "\u001b[2J\u001b]0;title\u0007\u001b[5"));
        screen();
        progress.accept(Runs.output("web1", "Atext\b\u009b\n"));

        assertThat(screen().get(1)).endsWith("  text");
    }

    @Test
    void failuresAndNoticesStayWhenTheBarGoes() {
        start("web1");
        screen();
        progress.accept(Runs.notice("web1", "Connection refused."));
        progress.accept(Runs.notice("web1", "Connection refused."));
        progress.accept(Runs.changed(Runs.failed("web1", 1, "")));
        assertThat(screen().getLast()).contains("1 failed");

        progress.clear();

        assertThat(Screen.of(terminal.toString()))
                .containsExactly(
                        "app.web1: Connection refused.",
                        "app.web1: remote-exec (main.tf:12) on web1 failed after 2.0s: The script failed.");
    }

    @Test
    void aRunThatIsJoinedLateShowsItsRealTimes() {
        now = Runs.START.plusSeconds(599);
        start("web1");

        assertThat(screen().subList(1, 3)).allMatch(line -> line.endsWith("10m00s"));
    }

    private void start(String... hosts) {
        progress.accept(
                Runs.changed(Runs.run(RunStatus.APPLYING, StepCounts.NONE.plus(StepStatus.PENDING, hosts.length))));
        for (String host : hosts) {
            progress.accept(Runs.changed(Runs.step(host, StepStatus.RUNNING)));
        }
    }

    private List<String> screen() {
        now = now.plusSeconds(1);
        progress.tick();
        return Screen.of(terminal.toString());
    }
}
