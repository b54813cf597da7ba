package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.executor.ssh.fleet.SystemdHost;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A reboot between two scripts, which use every option of {@code remote-exec}, and a service across it. */
@SystemTest
final class RebootingTest {
    private static final String FETCH =
            "python3 -c 'import urllib.request as r; r.urlopen(\"http://127.0.0.1:8080/boots\")'";

    @Test
    void theScriptsRunOnEitherSideOfTheRebootAndTheServiceComesBack(Lab lab, LocalInstance server) throws IOException {
        SystemdHost host = lab.closeLater(SystemdHost.start());
        host.allowSudo("open sesame");
        String before = host.bootId();
        Stack stack = lab.stack(server, "reboot")
                .on(List.of())
                .write("host.auto.tfvars.json", Json.text(Map.of("port", host.port(), "key", host.privateKey())));

        assertThat(stack.apply().succeeded().printed())
                .contains("Try 1 of 2 failed. The inline script stopped at line 2", "The host is back.")
                .doesNotContain("open sesame");
        assertThat(host.bootId()).isNotEqualTo(before);
        assertThat(host.sh("cat /etc/boots").lines()).containsExactly(before, before, host.bootId());
        Patience.await("the service answers again").until(() -> host.succeeds(FETCH));
        assertThat(stack.cli().run("services", "list", "-json").succeeded().out())
                .contains("\"running\"", "\"systemd-user\"");

        stack.cli().run("destroy", "-auto-approve").succeeded();

        assertThat(host.succeeds(FETCH)).isFalse();
        assertThat(host.sh("find /home/app -name 'slipway-web*'")).isEmpty();
    }
}
