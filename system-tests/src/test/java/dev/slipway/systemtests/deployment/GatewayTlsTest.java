package dev.slipway.systemtests.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Authority;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Service;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A cluster's gateway with TLS and client certificates, as the CLI and curl meet it. */
@SystemTest
final class GatewayTlsTest {
    @Test
    void onlyAClientWithACertificateGetsInAndTheServersCanBeRenewed(Lab lab, Cluster cluster) throws Exception {
        Authority servers = new Authority(lab.directory());
        Authority clients = new Authority(lab.directory());
        Authority.Issued own = servers.issue("gateway");
        Authority.Issued client = clients.issue("ci");
        Service gateway = cluster.gateway()
                .replica(Map.of(
                        "slipway.tls.cert", own.certificate().toString(),
                        "slipway.tls.key", own.key().toString(),
                        "slipway.tls.verify-incoming", "true",
                        "slipway.tls.ca-cert", clients.certificate().toString()));
        lab.closeLater(gateway::kill);
        Stack stack = lab.stack(cluster).write("main.tf", "output \"word\" { value = \"sealed\" }");
        Cli stranger = stack.cli().with("SLIPWAY_ADDR", gateway.address().toString());
        Cli trusting = stranger.with("SLIPWAY_CACERT", servers.certificate().toString());
        Cli known = trusting.with("SLIPWAY_CLIENT_CERT", client.certificate().toString())
                .with("SLIPWAY_CLIENT_KEY", client.key().toString());

        assertThat(known.run("apply", "-auto-approve").succeeded().out()).contains("sealed");
        assertThat(trusting.run("runs").exited(1).printed()).contains("needs a client certificate");
        assertThat(stranger.run("runs").exited(1).printed()).contains("TLS failed");

        String health = gateway.address() + "/v1/health";
        String ready = gateway.address() + "/q/health/ready";
        curl(servers, ready).succeeded();
        curl(servers, health, "--cert", client.certificate(), "--key", client.key())
                .succeeded();
        assertThat(curl(servers, health).printed()).contains("403");
        assertThat(curl(servers, health, "--cert", own.certificate(), "--key", own.key())
                        .status())
                .isNotZero();
        assertThat(curl(servers, ready.replace("https:", "http:")).status()).isNotZero();

        Authority next = new Authority(lab.directory());
        Authority.Issued renewed = next.issue("gateway");
        Files.copy(renewed.certificate(), own.certificate(), StandardCopyOption.REPLACE_EXISTING);
        curl(servers, ready).succeeded();
        Files.copy(renewed.key(), own.key(), StandardCopyOption.REPLACE_EXISTING);
        Patience.await("the new certificate").until(() -> curl(next, ready).status() == 0);
    }

    private static Outcome curl(Authority trusted, Object... arguments) throws IOException {
        return Program.run(
                Stream.concat(Stream.of("curl", "-fsS", "--cacert", trusted.certificate()), Stream.of(arguments))
                        .map(String::valueOf)
                        .toArray(String[]::new));
    }
}
