package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.WindowsStandIn;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An upload, both kinds of script and a service, on a stand-in for Windows. */
@SystemTest
final class WindowsTest {
    /** Keeps its files beside itself, and runs until it is released. */
    private static final String JOB = """
            @echo off
            cd /d "%~dp0"
            echo job %1 runs
            echo x>%1.up
            :wait
            if exist %1.release goto done
            ping -n 2 127.0.0.1 >nul
            goto wait
            :done
            echo x>%1.done
            """.replace("\n", "\r\n");

    @Test
    void aStartedJobAndAServiceOutliveTheApply(Lab lab, Cluster cluster) throws IOException {
        assumeTrue(SshFleet.canIsolate(), "This machine allows no user namespaces.");
        SshFleet fleet = lab.closeLater(SshFleet.start(1, WindowsStandIn.host().withUser("Administrator")));
        List<Host> hosts = Host.of(fleet);
        Path home = fleet.host(0).home();
        Stack stack = lab.stack(cluster, "windows").on(hosts).write("job.cmd", JOB);

        assertThat(stack.apply().succeeded().printed()).contains("hello from cmd", "hello from powershell");

        assertThat(hosts.getFirst().read("jobs/job.cmd")).isEqualTo(JOB);
        hosts.getFirst().cutConnections();
        hosts.getFirst().create("jobs/started.release");
        Patience.await("the started job ends").until(() -> Files.exists(home.resolve("jobs/started.done")));
        assertThat(stack.cli().run("services", "list").succeeded().out()).contains("job", "running");
        assertThat(home.resolve("tasks")).isNotEmptyDirectory();

        stack.cli().run("destroy", "-auto-approve").succeeded();

        assertThat(home.resolve("tasks")).isEmptyDirectory();
        assertThat(fleet.host(0).processes())
                .noneMatch(process -> process.info().commandLine().orElse("").contains("command.cmd"));
    }
}
