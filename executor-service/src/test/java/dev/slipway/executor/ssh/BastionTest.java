package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.FaultyLink;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

@Execution(CONCURRENT)
class BastionTest {
    private static final String DEFAULT_MAX_STARTUPS = "MaxStartups 10:30:100";

    @AutoClose
    private final Rig rig = new Rig();

    @AutoClose
    private final SshFleet front =
            SshFleet.start(1, HostOptions.plain().withConfig(DEFAULT_MAX_STARTUPS, "MaxSessions 0"));

    private final SshHost bastion = front.host(0);

    @TempDir
    private Path scratch;

    @BeforeEach
    void goThroughTheBastion() {
        rig.target.bastion = new Target(front, 0);
    }

    private StepResult run(RecordedStep step) throws InterruptedException {
        return rig.run(rig.target.inline("echo ran >>ledger"), step);
    }

    private StepResult tryOnce() throws InterruptedException {
        rig.target.timeout = Duration.ZERO;
        return run(new RecordedStep());
    }

    @Test
    void bytesCrossInBothDirectionsWhileBothHopsChangeKeys() throws Exception {
        for (SshHost host : List.of(bastion, rig.host)) {
            host.stop();
            host.start("RekeyLimit 256K");
        }
        byte[] noise = BundleBuilder.noise(5_000_000);

        assertSucceeded(rig.run(
                rig.target.source("big", "big"),
                new BundleBuilder().file("big", 0644, noise).step()));

        assertThat(rig.file("big")).hasBinaryContent(noise);
        assertThat(rig.sh("seq 300000")).endsWith("\n300000\n").hasLineCount(300_000);
        assertThat(bastion.logins()).isEqualTo(1);
        assertThat(rig.host.logins()).isEqualTo(1);
    }

    @Test
    void aHundredHostsShareAFewLoginsToTheBastion() throws Exception {
        try (SshFleet fleet = SshFleet.start(100)) {
            assertAllSucceed(IntStream.range(0, 100)
                    .mapToObj(index -> behindTheBastion("run", new Target(fleet, index)))
                    .toList());

            assertThat(fleet.hosts())
                    .allSatisfy(
                            host -> assertThat(host.home().resolve("ledger")).hasContent("ran\n"));
            assertThat(bastion.logins()).isEqualTo(4);
        }
    }

    @Test
    void manyRunsAtOnceStayWithinTheBastionsLimitOnHandshakes() throws Exception {
        assertAllSucceed(IntStream.range(0, 24)
                .mapToObj(index -> behindTheBastion("run " + index, new Target(rig.fleet, 0)))
                .toList());

        assertThat(bastion.logins()).isEqualTo(24);
    }

    private Callable<StepResult> behindTheBastion(String run, Target target) {
        target.bastion = rig.target.bastion;
        target.timeout = Duration.ofMinutes(3);
        return () -> {
            try (HostWork work = rig.executor().begin(run)) {
                return work.run(target.inline("echo ran >>ledger"), new RecordedStep().withTimeout(target.timeout));
            }
        };
    }

    private void assertAllSucceed(List<Callable<StepResult>> batches) throws Exception {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<StepResult> batch : threads.invokeAll(batches)) {
                assertSucceeded(batch.get());
            }
        }
        assertThat(bastion.log()).doesNotContain("MaxStartups");
    }

    @Test
    void aScriptOutlivesTheBastionsRestartAndRunsOnce() throws Exception {
        RecordedStep step = new RecordedStep();
        Rig.Running running =
                rig.start(rig.target.inline("echo ran >>ledger", "echo before", Rig.AWAIT_GO, "echo after"), step);
        eventually(() -> step.printed().contains("before"));

        bastion.stop();
        eventually(() -> step.notices().stream().anyMatch(notice -> notice.contains("at the bastion")));
        bastion.start();
        rig.go();

        assertSucceeded(running.result());
        assertThat(step.printed()).isEqualTo("before\nafter\n");
        assertThat(rig.file("ledger")).hasContent("ran\n");
    }

    @Test
    void anUploadThatLosesTheBastionIsSentAgain() throws Exception {
        try (FaultyLink link = new FaultyLink(bastion)) {
            rig.target.bastion.port = link.port();
            link.cutAfter(1_000_000);

            assertSucceeded(rig.run(rig.target.content("x".repeat(3_000_000), "file")));

            assertThat(rig.file("file")).hasSize(3_000_000);
            assertThat(bastion.logins()).isEqualTo(2);
        }
    }

    @Test
    void theHostsEndOfATunnelClosesWithItsLogin() throws Exception {
        rig.target.reuse = false;
        rig.sh("true");
        rig.sh("true");
        rig.batch().close();

        eventually(() -> !rig.host.hasConnections());
        assertThat(bastion.logins()).isEqualTo(1);
    }

    @Test
    void aFailureNamesItsHop() throws Exception {
        String front = rig.target.bastion.connection().address();
        String behind = rig.target.connection().address();

        rig.target.user = "no-such-user";
        StepResult atTheHost = tryOnce();
        assertEnded(atTheHost, StepStatus.FAILED, "authentication_failed", "for the user no-such-user");
        assertThat(atTheHost.error().message()).doesNotContain("bastion");

        rig.host.stop();
        assertEnded(
                tryOnce(),
                StepStatus.FAILED,
                "host_unreachable",
                "the bastion " + front + " could not reach " + behind + ": Connection refused");

        rig.target.bastion.user = "stranger";
        assertEnded(
                tryOnce(),
                StepStatus.FAILED,
                "authentication_failed",
                "at the bastion stranger@" + front + ", the host refused the key");

        bastion.stop();
        assertEnded(tryOnce(), StepStatus.FAILED, "host_unreachable", front + ", Connection refused");

        rig.target.bastion.privateKey = "~/.ssh/id";
        assertEnded(tryOnce(), StepStatus.FAILED, "bad_private_key", "bastion_private_key is not a key");
    }

    @Test
    void theBastionGetsTheNameAsWrittenAndMayForbidIt() throws Exception {
        bastion.stop();
        bastion.start("PermitOpen " + rig.target.connection().address());
        rig.target.host = "inner.invalid";

        assertEnded(tryOnce(), StepStatus.FAILED, "host_unreachable", "does not allow forwarding");
        eventually(() -> bastion.log().contains("to host inner.invalid"));
    }

    @Test
    void theBastionsKeyIsPinnedUntilBastionHostKeyAcceptsAnother() throws Exception {
        RecordedStep first = new RecordedStep();
        assertSucceeded(run(first));
        String pin = first.rememberedHosts().getFirst().hostKey();

        bastion.replaceHostKeys();
        rig.nextBatch("later");
        assertEnded(
                run(new RecordedStep().withPinnedKey(pin)),
                StepStatus.FAILED,
                "host_key_changed",
                "At the bastion",
                "set bastion_host_key");
        assertThat(bastion.logins()).isEqualTo(1);

        // Nor do the logins that an instance with no pin has opened serve one with the old pin.
        assertSucceeded(run(new RecordedStep()));
        assertEnded(run(new RecordedStep().withPinnedKey(pin)), StepStatus.FAILED, "host_key_changed");

        rig.target.bastion.hostKey = bastion.hostKey();
        assertSucceeded(run(new RecordedStep().withPinnedKey(pin)));

        rig.host.replaceHostKeys();
        assertEnded(run(new RecordedStep().withPinnedKey(pin)), StepStatus.FAILED, "host_key_changed", "set host_key");
    }

    @Test
    void aWrongBastionHostKeyFailsBeforeAnyLogin() throws Exception {
        rig.target.bastion.hostKey = rig.host.hostKey();

        assertEnded(run(new RecordedStep()), StepStatus.FAILED, "host_key_mismatch", "bastion_host_key is ssh-ed25519");
        assertThat(bastion.logins()).isZero();
    }

    @Test
    void aHostsCertificateIsCheckedAgainstItsOwnName() throws Exception {
        Path authority = Programs.newKey(scratch.resolve("authority"), "ed25519");
        Path key = rig.host.hostKeyFile("ed25519");
        Programs.run("ssh-keygen", "-s", authority, "-h", "-I", "id", "-n", rig.host.address(), key + ".pub");
        rig.host.stop();
        rig.host.start("HostCertificate " + key + "-cert.pub");
        rig.target.hostKey = Programs.publicKeyOf(authority);

        assertSucceeded(run(new RecordedStep()));
    }

    @Test
    void oneAddressBehindTwoBastionsIsTwoHosts() throws Exception {
        try (SshFleet other = SshFleet.start(1)) {
            RecordedStep step = new RecordedStep();
            RecordedStep second = new RecordedStep();
            assertSucceeded(run(step));
            rig.target.bastion = new Target(other, 0);
            assertSucceeded(run(second));

            assertThat(other.host(0).logins()).isEqualTo(1);
            assertThat(second.rememberedHosts())
                    .extracting(HostIdentity::endpoint)
                    .singleElement()
                    .isNotEqualTo(step.rememberedHosts().getFirst().endpoint());
        }
    }
}
