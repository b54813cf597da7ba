package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.SshFleet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(CONCURRENT)
class CredentialsTest {
    private static final String PASSPHRASE = "open s\u00e9same";

    @AutoClose
    private final Rig rig = new Rig();

    @TempDir
    private Path scratch;

    private Process agent;

    @BeforeEach
    void tryOnlyOnce() {
        rig.target.timeout = Duration.ZERO;
    }

    @AfterEach
    void stopAgent() {
        if (agent != null) {
            agent.destroyForcibly().onExit().join();
        }
    }

    private StepResult logIn() throws InterruptedException {
        return rig.run(rig.target.inline("true"));
    }

    /** The passphrase goes through a file, since Java spells arguments in the machine's locale. */
    private Path key(String name, String options, String passphrase) {
        Path file = scratch.resolve(name);
        Path words = Programs.write(scratch.resolve("passphrase"), passphrase);
        Programs.run("sh", "-c", "ssh-keygen -q -a 2 " + options + " -N \"$(cat \"$1\")\" -f \"$0\"", file, words);
        return file;
    }

    private Path authorizedKey(String options, String passphrase) {
        Path key = key("key", options, passphrase);
        rig.host.authorize(Programs.publicKeyOf(key));
        rig.target.privateKey = Programs.read(key);
        return key;
    }

    static Stream<String> forms() {
        Stream<String> older = Stream.of("RFC4716", "PEM", "PKCS8")
                .flatMap(form -> Stream.of("-t rsa -b 2048 -m " + form, "-t ecdsa -m " + form));
        return Stream.concat(
                older,
                Stream.of(
                        "-t ed25519",
                        "-t ecdsa -b 384",
                        "-t ecdsa -b 521",
                        "-t ed25519 -Z aes256-gcm@openssh.com",
                        "-t ed25519 -Z chacha20-poly1305@openssh.com"));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void everyUsualKeyLogsIn(String options) throws Exception {
        authorizedKey(options, "");

        assertSucceeded(logIn());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void anEncryptedKeyNeedsItsPassphraseAndIsNeverQuoted(String options) throws Exception {
        authorizedKey(options, PASSPHRASE);

        assertThat(logIn().error().message()).isEqualTo("private_key is encrypted. Set private_key_passphrase.");
        rig.target.passphrase = "wrong";
        assertThat(logIn().error().message()).isEqualTo("private_key cannot be decrypted with private_key_passphrase.");
        rig.target.passphrase = PASSPHRASE;
        assertSucceeded(logIn());
    }

    @Test
    void anEd25519KeyInPkcs8LogsIn() throws Exception {
        KeyPair pair = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        Base64.Encoder base64 = Base64.getEncoder();
        byte[] encoded = pair.getPublic().getEncoded();
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        wire.writeBytes("\0\0\0\013ssh-ed25519\0\0\0\040".getBytes(UTF_8));
        wire.write(encoded, encoded.length - 32, 32);
        rig.host.authorize("ssh-ed25519 " + base64.encodeToString(wire.toByteArray()));
        rig.target.privateKey = "-----BEGIN PRIVATE KEY-----\n"
                + base64.encodeToString(pair.getPrivate().getEncoded()) + "\n-----END PRIVATE KEY-----\n";

        assertSucceeded(logIn());
    }

    @Test
    void aKeyMayBeIndentedAndComeFromWindows() throws Exception {
        rig.target.privateKey = rig.fleet.privateKey().indent(4).replace("\n", "\r\n");

        assertSucceeded(logIn());
    }

    @Test
    void whatIsNotAKeyFailsAtOnceWithTheReason() throws Exception {
        rig.target.timeout = Duration.ofHours(1);

        rig.target.privateKey = "~/.ssh/id_rsa";
        assertEnded(logIn(), StepStatus.FAILED, "bad_private_key", "not a path");
        rig.target.privateKey = Programs.publicKeyOf(rig.fleet.privateKeyFile());
        assertEnded(logIn(), StepStatus.FAILED, "bad_private_key", "public key");
        rig.target.privateKey = rig.fleet.privateKey().replaceFirst("\n.*\n.*\n", "\n");
        assertEnded(logIn(), StepStatus.FAILED, "bad_private_key", "damaged");
    }

    private Path certified(String options, String validity) {
        Path authority = Programs.newKey(scratch.resolve("authority"), "ed25519");
        rig.host.authorize("cert-authority " + Programs.publicKeyOf(authority));
        Path key = key("certified", options, "");
        Programs.run("ssh-keygen", "-s", authority, "-I", "id", "-n", rig.target.user, "-V", validity, key + ".pub");
        rig.target.privateKey = Programs.read(key);
        rig.target.certificate = Programs.read(Path.of(key + "-cert.pub"));
        return key;
    }

    @ParameterizedTest
    @ValueSource(strings = {"-t ed25519", "-t ecdsa", "-t rsa -b 2048"})
    void aCertificateLogsInFromTheConnectionOrTheAgent(String options) throws Exception {
        Path key = certified(options, "-1h:+1h");
        assertSucceeded(logIn());

        useAgent(key);
        assertSucceeded(logIn());
        assertThat(rig.host.logins()).isEqualTo(2);
    }

    @Test
    void whatIsWrongWithACertificateIsNamed() throws Exception {
        certified("-t ed25519", "-2h:-1h");
        assertEnded(logIn(), StepStatus.FAILED, "authentication_failed", "expired");

        rig.target.privateKey = rig.fleet.privateKey();
        assertEnded(logIn(), StepStatus.FAILED, "bad_certificate", "other than private_key");
    }

    @Test
    void aPasswordLogsInAndAWrongOneIsNotQuoted() throws Exception {
        try (Rig own = new Rig(HostKind.ordinaryUser())) {
            own.target.timeout = Duration.ZERO;
            own.target.privateKey = null;
            own.target.password = "hunter2";
            StepResult refused = own.run(own.target.inline("true"));
            assertEnded(refused, StepStatus.FAILED, "authentication_failed", "refused the password");
            assertThat(refused.error().message()).doesNotContain("hunter2");

            own.target.password = SshFleet.PASSWORD;
            assertThat(own.sh("id -un")).isEqualTo("deploy\n");

            own.target.privateKey = rig.fleet.privateKey();
            assertThat(own.sh("echo after a wrong key")).isEqualTo("after a wrong key\n");
        }
    }

    private void useAgent(Path... keys) throws IOException {
        Path socket = scratch.resolve("agent");
        agent = new ProcessBuilder("ssh-agent", "-D", "-a", socket.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(agent.inputReader(UTF_8).readLine()).contains("SSH_AUTH_SOCK");
        for (Path key : keys) {
            Programs.run("env", "SSH_AUTH_SOCK=" + socket, "ssh-add", key);
        }
        rig.target.privateKey = null;
        rig.target.certificate = null;
        rig.target.agentSocket = socket.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-t ed25519", "-t ecdsa", "-t rsa -b 2048"})
    void theAgentsKeysAreTriedInTurn(String options) throws Exception {
        useAgent(key("other", "-t ed25519", ""), authorizedKey(options, ""));

        assertSucceeded(logIn());
    }

    @Test
    void aPasswordAnswersKeyboardInteractive() throws Exception {
        assumeTrue(Files.isDirectory(Path.of("/etc/pam.d")), "This machine has no PAM.");
        try (Rig own = new Rig(HostKind.ordinaryUser()
                .withConfig("UsePAM yes", "KbdInteractiveAuthentication yes", "PasswordAuthentication no"))) {
            assumeFalse(own.host.log().contains("Unsupported option UsePAM"), "This sshd was built without PAM.");
            own.target.privateKey = null;
            own.target.password = SshFleet.PASSWORD;
            own.sh("true");
            assertThat(own.host.log()).contains("Accepted keyboard-interactive");

            own.target.password = "wrong";
            own.target.timeout = Duration.ZERO;
            assertEnded(own.run(own.target.inline("true")), StepStatus.FAILED, "authentication_failed", "the password");
        }
    }

    @Test
    void theAgentIsForwardedOnlyOnRequestAndOnlyToSign() throws Exception {
        Path key = authorizedKey("-t ed25519", "");
        useAgent(key);
        assertThat(rig.sh("echo \"[${SSH_AUTH_SOCK-}]\"")).isEqualTo("[]\n");

        rig.target.forwardAgent = true;
        String onward = "ssh -F none -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null"
                + " -o IdentityFile=none -o LogLevel=ERROR -p " + rig.host.port() + " " + rig.host.address();
        assertThat(rig.sh(onward + " echo onward")).isEqualTo("onward\n");
        assertThat(rig.sh("ssh-add -D 2>/dev/null || echo refused", "ssh-add -L"))
                .startsWith("refused\n" + Programs.publicKeyOf(key));
    }

    @Test
    void whatAStepLeavesRunningCannotUseTheAgentAfterIt() throws Exception {
        useAgent(authorizedKey("-t ed25519", ""));
        rig.target.forwardAgent = true;
        // ssh-add prints nothing if the closed socket ends it with SIGPIPE.
        rig.sh("(" + Rig.AWAIT_GO + "; ssh-add -L >keys 2>&1 || echo refused >>keys; touch asked) &");

        rig.go();
        rig.awaitFile("asked");

        assertThat(rig.file("keys")).content().endsWith("refused\n").doesNotContain("ssh-ed25519");
        rig.nextBatch("run");
        assertThat(rig.sh("ssh-add -L")).contains("ssh-ed25519");
    }

    @Test
    void agentIdentityPicksAKeyFromAFullAgent() throws Exception {
        List<Path> keys = new ArrayList<>();
        IntStream.range(0, 7).forEach(i -> keys.add(key("other" + i, "-t ed25519", "")));
        keys.add(authorizedKey("-t ed25519 -C deploy@laptop", ""));
        useAgent(keys.toArray(Path[]::new));
        assertEnded(logIn(), StepStatus.FAILED, "authentication_failed", "the agent's 8 keys");

        rig.target.agentIdentity = "deploy@laptop";
        assertSucceeded(logIn());
        rig.target.agentIdentity = Programs.publicKeyOf(keys.getLast());
        assertSucceeded(logIn());
    }

    @Test
    void anAgentThatIsGoneMattersOnlyWithoutAKey() throws Exception {
        rig.target.agentSocket = scratch.resolve("gone").toString();
        assertSucceeded(logIn());

        rig.target.privateKey = null;
        assertEnded(logIn(), StepStatus.FAILED, "authentication_failed", "the SSH agent at", "cannot be used");
    }
}
