package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.Programs;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reaching a host, and sharing the login. */
@Execution(CONCURRENT)
class ConnectingTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final RecordedStep step = new RecordedStep();

    private StepResult run() throws InterruptedException {
        return rig.run(rig.target.inline("true"), step);
    }

    @Test
    void aHostThatComesUpLateIsWaitedFor() throws Exception {
        rig.host.stop();
        Rig.Running running = rig.start(rig.target.inline("true"), step);
        eventually(() -> !step.notices().isEmpty());

        rig.host.start();

        assertSucceeded(running.result());
        assertThat(step.notices().getFirst()).contains("Connection refused", "Trying for up to 30s");
    }

    @Test
    void aWrongKeyIsNamedAtTheFirstRefusalAndTriedAgain(@TempDir Path scratch) throws Exception {
        Path key = Programs.newKey(scratch.resolve("key"), "ed25519");
        rig.target.privateKey = Programs.read(key);
        Rig.Running running = rig.start(rig.target.inline("true"), step);
        eventually(() -> !step.notices().isEmpty());

        rig.host.authorize(Programs.publicKeyOf(key));

        assertSucceeded(running.result());
        String fingerprint = Programs.run("ssh-keygen", "-lf", key).split(" ", -1)[1];
        assertThat(step.notices()).singleElement().asString().contains("refused the key", fingerprint);
    }

    @Test
    void theTimeoutEndsTheTriesWithTheLastCause() throws Exception {
        rig.target.timeout = Duration.ofMillis(600);
        rig.target.user = "no-such-user";
        assertEnded(run(), StepStatus.FAILED, "authentication_failed", "within 0.6s", "user no-such-user");

        rig.host.stop();
        assertEnded(run(), StepStatus.FAILED, "host_unreachable", "Connection refused");
    }

    @Test
    void aHostThatShutsTheClientOutDoesNotHideTheRefusal() throws Exception {
        rig.target.user = "no-such-user";
        rig.target.timeout = Duration.ofSeconds(2);
        RecordedStep refused = new RecordedStep().onNotice(rig.host::stop);

        assertEnded(
                rig.run(rig.target.inline("true"), refused),
                StepStatus.FAILED,
                "authentication_failed",
                "refused the key");
        assertThat(refused.notices().getFirst()).contains("refused the key");
    }

    @Test
    void aPortThatNeverSpeaksHoldsAStepOnlyUntilItsDeadline() throws Exception {
        try (ServerSocket mute = new ServerSocket(0, 5, InetAddress.getByName(rig.host.address()))) {
            rig.target.port = mute.getLocalPort();
            step.withTimeout(Duration.ofMillis(500));

            assertEnded(run(), StepStatus.FAILED, "timeout", "Nothing was run");
        }
    }

    @Test
    void aLoginWithNoShellSaysWhatItGotInstead() throws Exception {
        rig.host.stop();
        rig.host.start("ForceCommand echo Please log in as ubuntu.");
        rig.target.timeout = Duration.ZERO;

        assertEnded(run(), StepStatus.FAILED, "shell_unavailable", "Please log in as ubuntu.");
    }

    @Test
    void whatALoginPrintsIsNotOutput() throws Exception {
        rig.host.stop();
        rig.host.start("ForceCommand echo Welcome; echo Warning >&2; eval \"$SSH_ORIGINAL_COMMAND\"");

        assertThat(rig.sh("echo mine")).isEqualTo("mine\n");
    }

    @Test
    void anEmptyHostIsNotTakenForThisMachine() throws Exception {
        rig.target.host = "";

        assertEnded(run(), StepStatus.FAILED, "bad_connection", "host is empty");
    }

    @Test
    void missingFilesAndBrokenLinksAreNamedBeforeAnyLogin() throws Exception {
        BundleBuilder files = new BundleBuilder().file("site/index", "i").brokenLink("site/logo", "../gone.png");

        assertEnded(
                rig.run(rig.target.source("site", "www"), files.step()),
                StepStatus.FAILED,
                "broken_link",
                "site/logo",
                "../gone.png");
        assertEnded(rig.run(rig.target.source("nope", "x"), files.step()), StepStatus.FAILED, "source_missing", "nope");
        assertEnded(rig.run(rig.target.scripts("site"), files.step()), StepStatus.FAILED, "source_missing", "site");
        assertEnded(rig.run(rig.target.content("x", "")), StepStatus.FAILED, "bad_destination");
        assertThat(rig.host.logins()).isZero();
    }

    @Test
    void theBatchesOfARunShareALoginAndRunsDoNot() throws Exception {
        for (int batch = 0; batch < 15; batch++) {
            rig.sh("sleep 600 &");
            rig.nextBatch("run");
        }
        assertThat(rig.host.logins()).isEqualTo(1);

        rig.nextBatch("another run");
        rig.sh("true");
        assertThat(rig.host.logins()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 1})
    void manyBatchesAtOnceFitTheHostsLimitOnSessions(int limit) throws Exception {
        rig.host.stop();
        rig.host.start("MaxSessions " + limit);
        rig.target.timeout = Duration.ZERO;
        List<HostWork> batches =
                Stream.generate(() -> rig.executor().begin("run")).limit(12).toList();

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<StepResult>> results = batches.stream()
                    .map(batch -> threads.submit(() -> batch.run(rig.target.inline("true"), new RecordedStep())))
                    .toList();
            for (Future<StepResult> result : results) {
                assertSucceeded(result.get());
            }
        }
        assertThat(rig.host.logins()).isBetween(2L, limit == 1 ? 24L : 2L);
    }

    @Test
    void aHostThatAllowsOneSessionStillHasItsScriptStopped() throws Exception {
        rig.host.stop();
        rig.host.start("MaxSessions 1");
        Rig.Running running = rig.start(rig.target.inline("echo $$ >pid", "sleep 600"), step);
        assertThat(rig.isRunning("pid")).isTrue();

        step.cancel();

        assertThat(running.result().status()).isEqualTo(StepStatus.CANCELLED);
    }

    @Test
    void withoutReuseEveryStepLogsIn() throws Exception {
        rig.target.reuse = false;

        rig.sh("true");
        assertSucceeded(rig.run(rig.target.content("x", "file")));
        rig.sh("true");
        rig.batch().cleanUp();
        rig.batch().close();

        assertThat(rig.host.logins()).isEqualTo(3);
        eventually(() -> !rig.host.hasConnections());
    }

    @Test
    void aLoginIsNotLentToOtherCredentials() throws Exception {
        rig.sh("true");
        rig.target.privateKey = null;
        rig.target.timeout = Duration.ZERO;

        assertEnded(run(), StepStatus.FAILED, "authentication_failed", "no private_key, password or agent key");
    }

    @Test
    void theNextStepAndTheNextBatchSeeWhatALoginNowReads() throws Exception {
        rig.host.stop();
        rig.host.start("ForceCommand [ ! -f ~/.bashrc ] || . ~/.bashrc; eval \"$SSH_ORIGINAL_COMMAND\"");

        rig.sh("echo 'export TOOL=1' >.bashrc");
        assertThat(rig.sh("echo $TOOL")).isEqualTo("1\n");
        assertSucceeded(rig.run(rig.target.content("export TOOL=2", ".bashrc")));
        rig.nextBatch("run");
        assertThat(rig.sh("echo $TOOL")).isEqualTo("2\n");

        assertThat(rig.host.logins()).isEqualTo(3);
    }

    @Test
    void aChangeOfGroupsRenewsTheLogin() throws Exception {
        try (Rig own = new Rig(HostKind.ordinaryUser())) {
            own.sh("echo docker:x:999:deploy >>/etc/group");
            own.sh("true");

            assertThat(own.host.groupFile()).content().contains("docker");
            assertThat(own.host.logins()).isEqualTo(2);
        }
    }
}
