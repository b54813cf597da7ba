package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.AWAIT_GO;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.FaultyLink;
import dev.slipway.executor.ssh.fleet.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;

/** A step starts at most once, whatever becomes of executors, connections and hosts. */
@Execution(CONCURRENT)
class JournalTest {
    @AutoClose
    private Rig rig;

    private final RecordedStep step = new RecordedStep();

    private RunScripts gated() {
        return rig.target.inline("echo ran >>ledger; echo $$ >pid", "echo before", AWAIT_GO, "echo after");
    }

    private Rig.Running startGated() {
        Rig.Running running = rig.start(gated(), step);
        eventually(() -> step.printed().equals("before\n"));
        return running;
    }

    @Test
    void anotherExecutorAttachesAndReadsOnFromTheStoredOffset() throws Exception {
        rig = new Rig();
        startGated().interrupt();
        rig.executor().close();
        assertThat(rig.isRunning("pid")).isTrue();

        rig.nextExecutor();
        RecordedStep again = step.reclaimed();
        Rig.Running running = rig.start(gated(), again);
        eventually(() -> rig.host.logins() == 2);
        rig.go();

        assertSucceeded(running.result());
        assertThat(again.printed()).isEqualTo("before\nafter\n");
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void aScriptThatEndedWithNobodyAttachedGivesItsStatusAndAllItsOutput() throws Exception {
        rig = new Rig();
        RunScripts work = rig.target.inline("echo ran >>ledger", AWAIT_GO, "seq 100000", "exit 5");
        Rig.Running running = rig.start(work, step);
        rig.awaitFile("ledger");
        running.interrupt();
        rig.go();
        eventually(() -> Files.exists(rig.journal(step).resolve("done")));

        rig.nextExecutor();
        RecordedStep again = step.reclaimed().withTimeout(Duration.ZERO);

        assertThat(rig.run(work, again).exitStatus()).isEqualTo(5);
        assertThat(again.printed()).isEqualTo(Programs.run("seq", 100_000));
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void executorsThatRaceStartAScriptOnceAndAllSeeItsOutput() throws Exception {
        rig = new Rig();
        Map<RecordedStep, Rig.Running> racers = new HashMap<>();
        for (int i = 0; i < 6; i++) {
            rig.nextBatch("run");
            rig.sh("true");
            RecordedStep copy = step.reclaimed();
            racers.put(copy, rig.start(rig.target.inline("echo ran >>ledger", "echo out"), copy));
            rig.nextExecutor();
        }

        for (Map.Entry<RecordedStep, Rig.Running> racer : racers.entrySet()) {
            assertSucceeded(racer.getValue().result());
            assertThat(racer.getKey().printed()).isEqualTo("out\n");
        }
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void outputIsWholeAcrossManyCuts() throws Exception {
        rig = new Rig();
        try (FaultyLink link = new FaultyLink(rig.host)) {
            rig.target.port = link.port();
            Rig.Running running = rig.start(
                    rig.target.inline(
                            "n=0",
                            "until [ -e go ]; do seq -f 'caf\u00e9 %.0f' $((n + 1)) $((n += 500)); sleep 0.05; done",
                            "echo $n >count"),
                    step);
            for (int cut = 0; cut < 7; cut++) {
                int before = step.printed().length();
                eventually(() -> step.printed().length() > before && link.isInUse());
                link.cut();
            }
            rig.go();

            assertSucceeded(running.result());
        }
        int count = Integer.parseInt(Programs.read(rig.file("count")).strip());
        assertThat(step.printed())
                .isEqualTo(IntStream.rangeClosed(1, count)
                        .mapToObj(line -> "caf\u00e9 " + line + "\n")
                        .collect(Collectors.joining()));
    }

    @Test
    void aCutAnywhereInTheLaunchLeavesExactlyOneRun() throws Exception {
        rig = new Rig();
        try (FaultyLink link = new FaultyLink(rig.host)) {
            rig.target.port = link.port();
            for (int bytes = 1; bytes < 70_000; bytes += 13_000) {
                rig.sh("true");
                link.cutAfter(bytes);
                rig.sh("echo " + bytes + " >>ledger", "#".repeat(40_000));
                link.cutAfter(Long.MAX_VALUE);
            }
            rig.sh("true");
            link.cutAfter(1);
            rig.sh("echo small >>ledger");

            assertThat(link.cuts()).isGreaterThanOrEqualTo(5);
        }
        assertThat(rig.file("ledger")).hasContent("1\n13001\n26001\n39001\n52001\n65001\nsmall\n");
    }

    @Test
    void aConnectionThatFallsSilentIsReplaced() throws Exception {
        rig = new Rig();
        rig.nextExecutor(new SshHosts(Rig.OUTPUT_LIMIT, Duration.ofSeconds(3)));
        try (FaultyLink link = new FaultyLink(rig.host)) {
            rig.target.port = link.port();
            Rig.Running running = startGated();

            link.silence();
            rig.go();

            assertSucceeded(running.result());
        }
        assertThat(step.printed()).isEqualTo("before\nafter\n");
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void anExecutorThatWakesAfterTheCleanUpRepeatsNothing() throws Exception {
        rig = new Rig();
        RecordedStep upload = new RecordedStep();
        RecordedStep lateUpload = upload.reclaimed();
        RecordedStep lateScript = step.reclaimed();
        RunScripts script = rig.target.inline("echo edited >>file");
        assertSucceeded(rig.run(rig.target.content("sent\n", "file"), upload));
        assertSucceeded(rig.run(script, step));
        rig.batch().cleanUp();

        rig.nextExecutor();
        assertSucceeded(rig.run(rig.target.content("sent\n", "file"), lateUpload));
        assertSucceeded(rig.run(script, lateScript));

        assertThat(rig.file("file")).hasContent("sent\nedited\n");
    }

    @Test
    void aLaterClaimCleansUpAfterAnEarlierOne() throws Exception {
        rig = new Rig();
        assertSucceeded(rig.run(rig.target.inline("echo out"), step));
        assertThat(rig.storedFiles()).hasSize(2);

        rig.nextExecutor();
        rig.batch().alsoCleanUp(rig.target.inline("echo out"), step.stepId());
        rig.sh("echo more");
        rig.batch().cleanUp();

        assertThat(rig.storedFiles()).isEmpty();
    }

    @Test
    void aRebootInterruptsTheScript() throws Exception {
        rig = new Rig(HostKind.ordinaryUser());
        Rig.Running running = startGated();

        rig.host.reboot();

        assertEnded(running.result(), StepStatus.INTERRUPTED, "host_rebooted");
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void anEmptyJournalAfterARebootIsNoReasonToStartAgain() throws Exception {
        rig = new Rig(HostKind.ordinaryUser());
        RunScripts work = rig.target.inline("echo ran >>ledger", AWAIT_GO);
        Rig.Running running = rig.start(work, step);
        rig.awaitFile("ledger");
        running.interrupt();
        rig.host.reboot();
        Programs.run("rm", "-r", rig.file(".slipway"));

        rig.nextExecutor();

        assertEnded(rig.run(work, step.reclaimed()), StepStatus.INTERRUPTED, "host_rebooted");
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void aStatusRecordedBeforeARebootCounts() throws Exception {
        rig = new Rig(HostKind.ordinaryUser());
        startGated().interrupt();
        rig.go();
        eventually(() -> Files.exists(rig.journal(step).resolve("done")));
        rig.host.reboot();

        rig.nextExecutor();
        RecordedStep again = step.reclaimed();

        assertSucceeded(rig.run(gated(), again));
        assertThat(again.printed()).isEqualTo("before\nafter\n");
    }

    @Test
    void aRebootBetweenStepsDoesNoHarm() throws Exception {
        rig = new Rig(HostKind.ordinaryUser());
        rig.sh("true");
        rig.host.reboot();
        rig.nextBatch("run");

        assertThat(rig.sh("echo back")).isEqualTo("back\n");
    }

    @Test
    void anotherMachineAtTheAddressInterruptsTheScript() throws Exception {
        rig = new Rig();
        Rig.Running running = startGated();

        rig.host.replaceHostKeys();

        assertEnded(running.result(), StepStatus.INTERRUPTED, "host_lost", "has changed");
        assertThat(rig.host.logins()).isEqualTo(1);
    }

    @Test
    void aHostThatStaysAwayInterruptsTheScript() throws Exception {
        rig = new Rig();
        rig.target.timeout = Duration.ofMillis(500);
        Rig.Running running = startGated();

        rig.host.stop();

        assertEnded(running.result(), StepStatus.INTERRUPTED, "host_lost", "not known", "refused");
    }

    @Test
    void aScriptWhoseWrapperIsKilledIsInterrupted() throws Exception {
        rig = new Rig();

        StepResult result = rig.run(rig.target.inline("echo ran >>ledger", "kill -9 0"));

        assertEnded(result, StepStatus.INTERRUPTED, "outcome_unknown");
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void aScriptThatRemovesTheJournalIsNotRunAgain() throws Exception {
        rig = new Rig();

        StepResult result = rig.run(rig.target.inline("echo ran >>ledger", "rm -rf .slipway"));

        assertEnded(result, StepStatus.INTERRUPTED, "outcome_unknown");
        assertThat(rig.sh("cat ledger")).isEqualTo("ran\n");
    }

    @Test
    void markersAreForgottenAfterAWeek() throws Exception {
        rig = new Rig();
        Path old = Programs.write(rig.file(".slipway/journal/0a/done"), "").getParent();
        Path recent = Programs.write(rig.file(".slipway/journal/0b/done"), "").getParent();
        Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofDays(9))));
        Files.setLastModifiedTime(recent, FileTime.from(Instant.now().minus(Duration.ofDays(6))));

        rig.sh("true");

        eventually(() -> !Files.exists(old));
        assertThat(recent).exists();
    }
}
