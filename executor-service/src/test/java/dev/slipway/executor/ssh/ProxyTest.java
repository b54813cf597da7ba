package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static dev.slipway.executor.ssh.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.Connection;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.Tinyproxy;
import dev.slipway.executor.ssh.fleet.TlsFront;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProxyTest {
    private static final String LOOPBACK = "127.0.0.1";

    @AutoClose
    private final Rig rig = new Rig();

    @AutoClose
    private Tinyproxy proxy;

    @TempDir
    private Path scratch;

    private void startProxy(String address, String... config) throws IOException {
        proxy = new Tinyproxy(HostKind.program("tinyproxy"), scratch, address, config);
        rig.target.proxy = new Connection.Proxy(false, address, proxy.port(), null, null);
    }

    private StepResult tryOnce() throws InterruptedException {
        rig.target.timeout = Duration.ZERO;
        return rig.run(rig.target.inline("true"));
    }

    @Test
    void uploadsAndScriptsGoThroughAProxyThatWantsAPassword() throws Exception {
        startProxy(LOOPBACK, "BasicAuth ann secret-word");
        rig.target.proxy = new Connection.Proxy(false, LOOPBACK, proxy.port(), "ann", "secret-word");

        assertSucceeded(rig.run(rig.target.content("x".repeat(3_000_000), "file")));

        assertThat(rig.sh("cat file")).hasSize(3_000_000);
        assertThat(proxy.log()).contains("CONNECT " + rig.target.connection().address());

        rig.target.proxy = new Connection.Proxy(false, LOOPBACK, proxy.port(), null, null);
        assertEnded(tryOnce(), StepStatus.FAILED, "authentication_failed", "wants proxy_user_name");

        rig.target.proxy = new Connection.Proxy(false, LOOPBACK, proxy.port(), "ann", "wrong\r\nX-Other: header");
        StepResult refused = tryOnce();
        assertEnded(refused, StepStatus.FAILED, "authentication_failed", "refused proxy_user_name");
        assertThat(refused.error().message()).doesNotContain("wrong");
    }

    @Test
    void aScriptIsAttachedToAgainThroughTheProxy() throws Exception {
        startProxy(LOOPBACK);
        RecordedStep step = new RecordedStep();
        Rig.Running running = rig.start(rig.target.inline("echo before", Rig.AWAIT_GO, "echo after"), step);
        eventually(() -> step.printed().contains("before"));

        rig.host.cutConnections();
        rig.go();

        assertSucceeded(running.result());
        assertThat(step.printed()).isEqualTo("before\nafter\n");
    }

    @Test
    void theProxyLeadsToTheBastionAndAllThreeMayHaveIpv6Addresses() throws Exception {
        try (var unused = new ServerSocket(0, 1, InetAddress.getAllByName("::1")[0])) {
            startProxy("::1");
        } catch (IOException e) {
            abort("This machine's loopback has no IPv6 address.");
        }
        try (SshFleet front = SshFleet.start(1)) {
            rig.target.bastion = new Target(front, 0);
            rig.target.host = "::1";
            rig.target.port = rig.host.listenAlsoOn("::1");
            rig.target.bastion.host = "::1";
            rig.target.bastion.port = front.host(0).listenAlsoOn("::1");

            assertThat(rig.sh("echo $SSH_CONNECTION")).endsWith("::1 " + rig.target.port + "\n");

            assertThat(proxy.log())
                    .contains("CONNECT [::1]:" + rig.target.bastion.port)
                    .doesNotContain("CONNECT [::1]:" + rig.target.port);
            rig.target.bastion = null;
            rig.target.proxy = null;
            assertSucceeded(tryOnce());
        }
    }

    @Test
    void aFailureNamesTheProxy() throws Exception {
        startProxy(LOOPBACK, "ConnectPort 443");
        String name = "the proxy " + LOOPBACK + ":" + proxy.port();
        assertEnded(tryOnce(), StepStatus.FAILED, "host_unreachable", name + " did not connect to", "403");

        rig.target.host = "inner.invalid";
        assertEnded(tryOnce(), StepStatus.FAILED, "host_unreachable", "did not connect to inner.invalid");

        proxy.close();
        assertEnded(tryOnce(), StepStatus.FAILED, "host_unreachable", name + ", Connection refused");

        rig.target.proxy = new Connection.Proxy(false, rig.host.address(), rig.host.port(), null, null);
        assertEnded(tryOnce(), StepStatus.FAILED, "host_unreachable", "SSH-2.0");

        rig.target.host = "inner.invalid\r\nX-Other: header";
        assertEnded(tryOnce(), StepStatus.FAILED, "bad_connection", "no spaces");
    }

    @Test
    void anHttpsProxyNeedsATrustedCertificateForItsOwnName() throws Exception {
        startProxy(LOOPBACK);
        SSLContext usual = SSLContext.getDefault();
        try (TlsFront right = new TlsFront(scratch, LOOPBACK, LOOPBACK, proxy.port());
                TlsFront misnamed = new TlsFront(scratch, "127.0.0.2", LOOPBACK, proxy.port())) {
            rig.target.proxy = new Connection.Proxy(true, LOOPBACK, misnamed.port(), null, null);
            SSLContext.setDefault(misnamed.context());
            assertEnded(tryOnce(), StepStatus.FAILED, "host_unreachable", "TLS failed", "names matching");

            rig.target.proxy = new Connection.Proxy(true, LOOPBACK, right.port(), null, null);
            assertEnded(tryOnce(), StepStatus.FAILED, "host_unreachable", "TLS failed");
            assertThat(proxy.log()).doesNotContain("CONNECT " + rig.host.address());

            SSLContext.setDefault(right.context());
            rig.target.timeout = Duration.ofSeconds(30);
            assertThat(rig.sh("seq 100000")).hasLineCount(100_000);
        } finally {
            SSLContext.setDefault(usual);
        }
    }
}
