package dev.slipway.systemtests.clouds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.aws.lab.SpotExchange;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Spot machines, from the request to the provisioner and to the end. */
@SystemTest
final class SpotWorkerTest {
    @Test
    void aLateMachineIsProvisionedOnceAndTaggedAndLeavesNothing(Lab lab, LocalInstance server) throws IOException {
        Ec2Stack ec2 =
                new Ec2Stack(lab, server, "system-tests/src/test/resources/configurations/spot-0.11", Ec2Stack.linux());
        ec2.set("image", ec2.account.image)
                .set("subnet", ec2.account.subnet)
                .set("group", ec2.account.addGroup("ssh"))
                .set("key_file", ec2.hosts.privateKeyFile());
        SpotExchange exchange = new SpotExchange(ec2.aws, ec2.account);
        ec2.aws
                .times(
                        2,
                        "DescribeSpotInstanceRequests",
                        Rule.error(400, "InvalidSpotInstanceRequestID.NotFound", "The request does not exist"))
                .times(
                        2,
                        "DescribeInstances",
                        Rule.error(400, "InvalidInstanceID.NotFound", "The instance does not exist"));
        SshHost host = ec2.hosts.add("192.0.2.50");

        Program apply = lab.closeLater(ec2.cli().start("apply", "-auto-approve"));
        Patience.await("the open request is read")
                .until(() -> ec2.aws.count("DescribeSpotInstanceRequests") >= 5
                        || !apply.handle().isAlive());
        assertThat(apply.handle().isAlive()).as(apply.printed()).isTrue();
        String machine =
                exchange.fulfil(launch -> launch.instanceType("m5.xlarge").privateIpAddress(host.address()));
        apply.await().succeeded();

        ec2.assertSettled();
        assertThat(host.home().resolve("ledger")).hasContent(machine);
        assertThat(List.of(machine, ec2.account.volume(machine, "/dev/sda1").volumeId()))
                .allSatisfy(id -> assertThat(ec2.account.tags(id)).containsEntry("Role", "renderer"));
        ec2.destroy();
    }

    @Test
    @Tag("slow")
    void theExampleReplacesAMachineThatAwsTookBack(Lab lab, LocalInstance server) throws IOException {
        Ec2Stack ec2 = new Ec2Stack(lab, server, "examples/spot-worker", Ec2Stack.linux());
        ec2.set("vpc_id", ec2.account.vpc)
                .set("subnet_id", ec2.account.subnet)
                .set("ssh_from", "192.0.2.0/24")
                .set("key_path", ec2.hosts.privateKeyFile())
                .set("image", "{ owner = \"self\", name = \"ba*\", user = \"ec2-user\" }");
        SshHost first = ec2.hosts.add(Ec2Stack.ADDRESSES.get(0));
        SshHost second = ec2.hosts.add(Ec2Stack.ADDRESSES.get(1));
        ec2.apply();
        String taken = ec2.account.machines().getFirst();
        assertThat(first.home().resolve("job.log")).content().contains(taken);

        ec2.account.terminate(taken);
        first.stop();

        assertThat(ec2.apply().printed()).contains("must be replaced", "\"terminated\"");
        assertThat(ec2.account.spotRequests()).hasSize(1);
        assertThat(ec2.account.machines())
                .singleElement()
                .satisfies(id ->
                        assertThat(second.home().resolve("job.log")).content().contains(id));
        ec2.destroy();
    }
}
