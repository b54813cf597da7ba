package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.AWAIT_GO;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code pty = true} */
@Execution(CONCURRENT)
class TerminalTest {
    @AutoClose
    private Rig rig;

    @TempDir
    private Path scratch;

    private final RecordedStep step = new RecordedStep();

    private void start(HostOptions options) {
        rig = new Rig(options);
        rig.target.pty = true;
    }

    private HostOptions busyBoxWithoutScript() throws IOException {
        HostOptions options = HostKind.BUSYBOX.options(scratch);
        Files.deleteIfExists(scratch.resolve("script"));
        return options;
    }

    @ParameterizedTest
    @EnumSource(names = {"DASH", "BASH", "BUSYBOX"})
    void theScriptHasATerminalAndWhatItStartsSurvives(HostKind kind) throws Exception {
        if (kind == HostKind.BUSYBOX) {
            Path python = Path.of("/usr/bin/python3");
            assumeTrue(Files.isExecutable(python), "Python is not installed.");
            start(busyBoxWithoutScript());
            Files.createSymbolicLink(scratch.resolve("python3"), python);
        } else {
            start(kind.options(scratch));
        }
        RunScripts work = rig.target.inline(
                "test -t 0 && test -t 1 && test -t 2 && echo terminal >/dev/tty",
                "stty -a | grep -q -- '-echo ' && echo quiet",
                "cat && echo no input",
                "env | grep ^sw_",
                "(" + AWAIT_GO + "; seq 100000 && touch printed) &",
                "seq 20000",
                "exit 7");
        assertThat(rig.run(work, step).exitStatus()).isEqualTo(7);
        assertThat(step.printed()).isEqualTo("terminal\nquiet\nno input\n" + Programs.run("seq", 20_000));
        rig.batch().cleanUp();
        rig.executor().close();
        rig.go();
        rig.awaitFile("printed");
        assertThat(rig.storedFiles()).isEmpty();
    }

    @Test
    void anotherExecutorAttachesAndNothingStaysBehind() throws Exception {
        start(HostOptions.plain());
        RunScripts work = rig.target.inline("echo ran >>ledger", "echo before", AWAIT_GO, "test -t 1 && echo after");
        Rig.Running running = rig.start(work, step);
        eventually(() -> step.printed().equals("before\n"));
        running.interrupt();
        rig.host.cutConnections();
        rig.nextExecutor();
        RecordedStep again = step.reclaimed();
        running = rig.start(work, again);
        rig.go();

        assertSucceeded(running.result());
        assertThat(again.printed()).isEqualTo("before\nafter\n");
        assertThat(rig.file("ledger")).hasContent("ran\n");
        rig.batch().close();
        eventually(() -> rig.host.processes().isEmpty());
    }

    @Test
    void cancellingEndsWhatRunsInTheTerminal() throws Exception {
        start(HostOptions.plain());
        Rig.Running running = rig.start(rig.target.inline("nohup sleep 600 >/dev/null & echo $! >pid", "wait"), step);
        assertThat(rig.isRunning("pid")).isTrue();
        step.cancel();
        assertThat(running.result().status()).isEqualTo(StepStatus.CANCELLED);
        eventually(() -> !rig.isRunning("pid"));
    }

    @Test
    void aHostThatCannotMakeOneSaysSo() throws Exception {
        start(busyBoxWithoutScript());
        assertEnded(rig.run(rig.target.inline("touch ran")), StepStatus.FAILED, "no_terminal", "script", "python3");
        assertThat(rig.file("ran")).doesNotExist();
    }
}
