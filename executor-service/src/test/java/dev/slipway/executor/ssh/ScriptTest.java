package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.AWAIT_GO;
import static dev.slipway.executor.ssh.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.Programs;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(HostKind.class)
@Execution(CONCURRENT)
class ScriptTest {
    @AutoClose
    private Rig rig;

    private final HostKind kind;

    ScriptTest(HostKind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void startHost(@TempDir Path scratch) {
        rig = new Rig(kind.options(scratch));
    }

    @Test
    void bothStreamsArriveInOrderAndTheLastCommandDecides() throws Exception {
        assertThat(rig.sh("echo one", "echo two >&2", "false", "printf three")).isEqualTo("one\ntwo\nthree");

        StepResult result = rig.run(rig.target.inline("true", "exit 255"));

        assertEnded(result, StepStatus.FAILED, "script_failed", "exit status 255");
        assertThat(result.exitStatus()).isEqualTo(255);
        assertThat(rig.run(rig.target.inline("kill -9 $$")).exitStatus()).isEqualTo(137);
        assertThat(rig.run(rig.target.inline("no-such-program")).exitStatus()).isEqualTo(127);
    }

    @Test
    void aScriptSeesAPlainLogin() throws Exception {
        assertThat(rig.sh("pwd")).isEqualTo(rig.host.home() + "\n");
        assertThat(rig.sh("read -r line || echo closed", "[ -t 1 ] || echo no terminal"))
                .isEqualTo("closed\nno terminal\n");
        assertThat(rig.sh("umask")).isEqualTo(Programs.run("sh", "-c", "umask"));
        assertThat(rig.sh("env")).doesNotContain("sw_");
        assertThat(rig.sh("for n in 3 4 5 6 7 8 9; do [ ! -e /proc/self/fd/$n ] || echo $n; done | cat"))
                .isEmpty();
    }

    @Test
    void noSignalIsIgnored() throws Exception {
        for (String signal : List.of("HUP", "INT", "PIPE", "TERM")) {
            assertThat(rig.run(rig.target.inline("kill -" + signal + " $$")).exitStatus())
                    .as(signal)
                    .isGreaterThan(128);
        }
    }

    @Test
    void scriptsRunInOrderUntilOneFails() throws Exception {
        RecordedStep step = new BundleBuilder()
                .file("a.sh", "echo a")
                .file("b.sh", "echo b; exit 3")
                .file("c.sh", "echo c")
                .step();

        StepResult result = rig.run(rig.target.scripts("a.sh", "b.sh", "c.sh"), step);

        assertEnded(result, StepStatus.FAILED, "script_failed", "b.sh", "exit status 3");
        assertThat(step.printed()).isEqualTo("a\nb\n");
    }

    @Test
    void theFirstLineNamesTheInterpreterEvenInAFileFromWindows() throws Exception {
        RecordedStep step = new BundleBuilder()
                .file("strict.sh", "\ufeff#!/bin/sh -e\r\necho before\r\nfalse\r\necho after\r\n")
                .step();

        assertThat(rig.run(rig.target.scripts("strict.sh"), step).exitStatus()).isEqualTo(1);
        assertThat(step.printed()).isEqualTo("before\n");
        assertThat(rig.sh("#!/usr/bin/env cat", "text")).isEqualTo("#!/usr/bin/env cat\ntext\n");
    }

    @Test
    void aMissingInterpreterIsNamed() throws Exception {
        RecordedStep step = new RecordedStep();

        assertThat(rig.run(rig.target.inline("#!/no/such/python"), step).exitStatus())
                .isEqualTo(127);
        assertThat(step.printed()).contains("/no/such/python");
    }

    @Test
    void aScriptCanRunItselfAgain() throws Exception {
        assertThat(rig.sh("#!/bin/sh", "[ $# = 1 ] || exec \"$0\" again", "echo $1"))
                .isEqualTo("again\n");
    }

    @Test
    void anInstallerKeepsTheArchiveAfterItsCommands() throws Exception {
        byte[] archive = BundleBuilder.noise(300_000);
        ByteArrayOutputStream installer = new ByteArrayOutputStream();
        installer.writeBytes("#!/bin/sh\ntail -n +4 \"$0\" >archive\nexit\n".getBytes(UTF_8));
        installer.writeBytes(archive);
        RecordedStep step = new BundleBuilder()
                .file("install", 0644, installer.toByteArray())
                .step();

        assertSucceeded(rig.run(rig.target.scripts("install"), step));
        assertThat(rig.file("archive")).hasBinaryContent(archive);
    }

    @Test
    void outputArrivesWhileTheScriptRuns() throws Exception {
        RecordedStep step = new RecordedStep();
        Rig.Running running = rig.start(rig.target.inline("printf 'no line end'", AWAIT_GO, "echo ."), step);

        eventually(() -> step.printed().equals("no line end"));
        rig.go();

        assertSucceeded(running.result());
        assertThat(step.printed()).isEqualTo("no line end.\n");
    }

    @Test
    void theEndOfAFailedScriptsOutputIsKept() throws Exception {
        RecordedStep step = new RecordedStep();

        StepResult result = rig.run(
                rig.target.inline(
                        "head -c 3000000 /dev/zero | tr '\\0' x",
                        "printf '\\000\\377\\001 caf\\303\\251 the cause\\001' >&2",
                        "exit 9"),
                step);

        assertThat(result.exitStatus()).isEqualTo(9);
        assertThat(step.printed()).hasSize(3_000_019).endsWith("xx\ufffd\ufffd\001 caf\u00e9 the cause\001");
    }

    @Test
    void aFailedScriptIsPrivateAndThenRemoved() throws Exception {
        RecordedStep step = new RecordedStep();
        rig.run(rig.target.inline("printf %s \"$0\"", "exit 1"), step);
        Path script = Path.of(step.printed());

        assertThat(script).startsWith(rig.file(".slipway"));
        for (Path path : List.of(script, script.getParent(), rig.journal(step), rig.file(".slipway"))) {
            assertThat(Rig.mode(path)).as("%s", path).endsWith("------");
        }

        rig.batch().cleanUp();

        assertThat(rig.storedFiles()).isEmpty();
        assertThat(rig.journal(step)).isDirectoryContaining("glob:**/exit.1.1");
    }

    @Test
    void scriptPathSaysWhereTheScriptRunsFrom() throws Exception {
        rig.target.scriptPath = "~/new dir/run_%RAND%.sh";

        assertThat(rig.sh("ls -l \"$0\"")).matches("-rwx------.*/new dir/run_\\d+\\.sh\n");
        assertThat(rig.file("new dir")).isEmptyDirectory();
    }

    @Test
    void whatTheLastLineStartsSurvivesTheLogout() throws Exception {
        List<String> ways = kind == HostKind.BUSYBOX ? List.of("", "setsid ") : List.of("", "nohup ", "setsid ");
        for (int i = 0; i < ways.size(); i++) {
            rig.sh(ways.get(i) + "sh -c '" + AWAIT_GO + "; echo printed && touch survived" + i + "' &");
        }
        rig.batch().cleanUp();
        rig.executor().close();
        eventually(() -> !rig.host.hasConnections());

        rig.go();

        for (int i = 0; i < ways.size(); i++) {
            rig.awaitFile("survived" + i);
        }
    }

    @Test
    void aChildThatGoesOnPrintingNeitherFillsTheDiskNorDies() throws Exception {
        RecordedStep step = new RecordedStep();
        String child = "(" + AWAIT_GO + "; head -c 20000000 /dev/zero && touch finished) &";
        assertSucceeded(rig.run(rig.target.inline(child, "echo started"), step));
        rig.executor().close();

        rig.go();

        rig.awaitFile("finished");
        assertThat(step.printed()).isEqualTo("started\n");
        assertThat(rig.journal(step).resolve("output")).hasContent("started\n");
        eventually(() -> rig.host.processes().isEmpty());
    }

    @Test
    void cancellingEndsTheScriptAndItsChildrenButNotAnEarlierSteps() throws Exception {
        rig.sh("sleep 600 & echo $! >earlier");
        RecordedStep step = new RecordedStep();
        Rig.Running running = rig.start(
                rig.target.inline(
                        "trap 'echo tidied; exit 0' TERM",
                        "sleep 600 & echo $! >child",
                        // GNU timeout moves to a process group of its own.
                        "timeout 600 sh -c 'echo $$ >grouped; exec sleep 600' &",
                        "wait"),
                step);
        assertThat(rig.isRunning("grouped")).isTrue();

        step.cancel();

        assertThat(running.result().status()).isEqualTo(StepStatus.CANCELLED);
        assertThat(step.printed()).endsWith("tidied\n");
        assertThat(rig.isRunning("child")).isFalse();
        assertThat(rig.isRunning("grouped")).isFalse();
        assertThat(rig.isRunning("earlier")).isTrue();
    }

    @Test
    void aStepThatChangesAStartUpFileIsFollowedByANewLogin() throws Exception {
        rig.sh("true");
        rig.sh("echo '# new' >>.profile");
        assertThat(rig.host.logins()).isEqualTo(1);

        rig.sh("echo ran >>ledger");
        rig.sh("true");

        assertThat(rig.host.logins()).isEqualTo(2);
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void aScriptOutlivesItsConnectionAndRunsOnce() throws Exception {
        RecordedStep step = new RecordedStep();
        Rig.Running running =
                rig.start(rig.target.inline("echo ran >>ledger", "echo before", AWAIT_GO, "echo after; exit 4"), step);
        eventually(() -> step.printed().equals("before\n"));

        rig.host.cutConnections();
        eventually(() -> rig.host.logins() == 2);
        rig.go();

        assertThat(running.result().exitStatus()).isEqualTo(4);
        assertThat(step.printed()).isEqualTo("before\nafter\n");
        assertThat(step.notices()).singleElement().asString().contains("was lost");
        assertThat(rig.file("ledger")).hasContent("ran\n");
        rig.executor().close();
        eventually(() -> rig.host.processes().isEmpty());
    }
}
