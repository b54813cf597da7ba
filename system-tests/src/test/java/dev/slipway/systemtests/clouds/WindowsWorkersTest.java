package dev.slipway.systemtests.clouds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.executor.ssh.fleet.WindowsStandIn;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The example for Windows, on hosts where PowerShell 7 and Wine stand in for it. */
@SystemTest
@Tag("slow")
final class WindowsWorkersTest {
    private static final List<String> LOGS = List.of("once.log", "always.log");

    @Test
    void threeMachinesAreProvisionedInParallelAndTheirJobsOutliveTheApply(Lab lab, LocalInstance server)
            throws IOException {
        Ec2Stack ec2 = new Ec2Stack(
                lab, server, "examples/windows-workers", WindowsStandIn.host().withUser("Administrator"));
        ec2.set("ami", ec2.account.image)
                .set("subnet_id", ec2.account.subnet)
                .set("key_path", ec2.hosts.privateKeyFile());
        // No launch is answered until all three have been asked for.
        CountDownLatch launches = new CountDownLatch(3);
        ec2.aws.on("RunInstances", (request, moto) -> {
            launches.countDown();
            launches.await();
            return moto.apply(request);
        });
        Ec2Stack.ADDRESSES.subList(1, 3).forEach(ec2.hosts::add);

        Program apply = lab.closeLater(ec2.cli().start("apply", "-auto-approve"));
        // The first machine boots only when the jobs of the other two run.
        Patience.await("two machines run their jobs")
                .until(() -> !apply.handle().isAlive() || logs(ec2).stream().allMatch(Files::exists));
        ec2.hosts.add(Ec2Stack.ADDRESSES.getFirst());
        apply.await().succeeded();

        ec2.assertSettled();
        assertThat(ec2.account.machines()).hasSize(3);
        Map<Path, Long> sizes = logs(ec2).stream()
                .collect(Collectors.toMap(log -> log, log -> log.toFile().length()));
        assertThat(sizes).hasSize(6);
        sizes.forEach((log, size) ->
                Patience.await(log + " grows").until(() -> log.toFile().length() > size));
        ec2.destroy();
    }

    private static List<Path> logs(Ec2Stack ec2) {
        return ec2.hosts.hosts().stream()
                .flatMap(host -> LOGS.stream().map(host.home()::resolve))
                .toList();
    }
}
