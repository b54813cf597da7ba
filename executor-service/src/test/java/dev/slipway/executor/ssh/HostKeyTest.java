package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

@Execution(CONCURRENT)
class HostKeyTest {
    @AutoClose
    private Rig rig;

    private StepResult run(RecordedStep step) throws InterruptedException {
        return rig.run(rig.target.inline("echo ran >>ledger"), step);
    }

    @Test
    void theFirstKeyIsPinnedAndAnotherFailsUntilThePinIsForgotten() throws Exception {
        rig = new Rig();
        RecordedStep first = new RecordedStep();
        assertSucceeded(run(first));
        String pinned = first.rememberedHosts().getFirst().hostKey();
        assertThat(pinned).isEqualTo(rig.host.hostKey());

        rig.host.replaceHostKeys();
        rig.nextBatch("run");
        assertEnded(run(new RecordedStep().withPinnedKey(pinned)), StepStatus.FAILED, "host_key_changed", "SHA256:");
        assertThat(rig.host.logins()).isEqualTo(1);

        assertSucceeded(run(new RecordedStep()));
        // Nor does the login that is now open serve an instance with the old pin.
        assertEnded(run(new RecordedStep().withPinnedKey(pinned)), StepStatus.FAILED, "host_key_changed");
        assertThat(rig.file("ledger")).hasContent("ran\nran\n");
    }

    @Test
    void anyOfAHostsKeysServesAsHostKeyOrAsPin() throws Exception {
        rig = new Rig(HostOptions.plain().withKeyTypes("ed25519", "ecdsa", "rsa"));
        for (String type : List.of("rsa", "ecdsa", "ed25519")) {
            String key = Programs.publicKeyOf(rig.host.hostKeyFile(type));

            rig.target.hostKey = null;
            assertSucceeded(run(new RecordedStep().withPinnedKey(key)));
            rig.nextBatch(type);
            rig.target.hostKey = "known.example " + key + " comment\n";
            assertSucceeded(run(new RecordedStep()));
        }
    }

    @Test
    void aWrongHostKeyFailsBeforeAnyCredentialIsSent(@TempDir Path scratch) throws Exception {
        rig = new Rig(HostOptions.plain().withConfig("LogLevel DEBUG"));

        rig.target.hostKey = Programs.publicKeyOf(Programs.newKey(scratch.resolve("same-type"), "ed25519"));
        assertEnded(run(new RecordedStep()), StepStatus.FAILED, "host_key_mismatch", "showed ssh-ed25519");
        rig.target.hostKey = Programs.publicKeyOf(Programs.newKey(scratch.resolve("other-type"), "ecdsa"));
        assertEnded(run(new RecordedStep()), StepStatus.FAILED, "host_key_mismatch", "no key of that type");
        rig.target.hostKey = "SHA256:abc";
        assertEnded(run(new RecordedStep()), StepStatus.FAILED, "bad_host_key");

        assertThat(rig.host.log()).contains("KEXINIT").doesNotContain("userauth-request");
    }

    @Test
    void hostKeyOutranksThePin() throws Exception {
        rig = new Rig();
        String old = rig.host.hostKey();
        rig.host.replaceHostKeys();
        rig.target.hostKey = rig.host.hostKey();

        assertSucceeded(run(new RecordedStep().withPinnedKey(old)));
    }

    private void certify(Path authority, String name, String validity) {
        Path key = rig.host.hostKeyFile("ed25519");
        Programs.run("ssh-keygen", "-s", authority, "-h", "-I", "id", "-n", name, "-V", validity, key + ".pub");
        rig.host.stop();
        rig.host.start("HostCertificate " + key + "-cert.pub");
        rig.nextBatch(name + validity);
    }

    @Test
    void hostKeyMayBeAnAuthorityThatVouchesForThisHostNow(@TempDir Path scratch) throws Exception {
        rig = new Rig();
        rig.target.timeout = Duration.ZERO;
        Path authority = Programs.newKey(scratch.resolve("authority"), "ecdsa");
        rig.target.hostKey = Programs.publicKeyOf(authority);

        certify(authority, "another.example", "-1h:+1h");
        assertEnded(run(new RecordedStep()), StepStatus.FAILED, "host_key_mismatch");
        certify(authority, rig.host.address(), "-2h:-1h");
        assertEnded(run(new RecordedStep()), StepStatus.FAILED, "host_key_mismatch");
        certify(Programs.newKey(scratch.resolve("stranger"), "ecdsa"), rig.host.address(), "-1h:+2h");
        assertEnded(run(new RecordedStep()), StepStatus.FAILED, "host_key_mismatch");
        assertThat(rig.host.logins()).isZero();

        certify(authority, rig.host.address(), "-1h:+1h");
        assertSucceeded(run(new RecordedStep()));
    }

    @Test
    void aConnectionSurvivesNewKeyExchanges() throws Exception {
        rig = new Rig(HostOptions.plain().withConfig("RekeyLimit 256K"));
        RecordedStep upload = new RecordedStep();

        assertSucceeded(rig.run(rig.target.content("x".repeat(2_000_000), "file"), upload));

        assertThat(rig.sh("cat file")).hasSize(2_000_000);
        assertThat(rig.host.logins()).isEqualTo(1);
    }
}
