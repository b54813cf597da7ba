package dev.slipway.systemtests.clouds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.executor.aws.lab.Hold;
import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The server is killed between a launch and its reply. There is then exactly one machine, and it is in the state. */
@SystemTest
final class Ec2RecoveryTest {
    private static final String PUBLIC_ADDRESS = "192.0.2.200";

    private Ec2Stack ec2;
    private SshHost host;
    private String run;

    /** The configuration names no host, and the machine answers only on its public address. */
    @BeforeEach
    void killTheServerDuringALaunch(Lab lab, LocalInstance server) throws IOException {
        ec2 = new Ec2Stack(lab, server, "system-tests/src/test/resources/configurations/ec2-machine", Ec2Stack.linux());
        ec2.set("image", ec2.account.image)
                .set("subnet", ec2.account.subnet)
                .set("key_file", ec2.hosts.privateKeyFile());
        host = ec2.hosts.add(PUBLIC_ADDRESS);
        Hold reply = new Hold();
        ec2.aws
                .once("RunInstances", reply)
                .on(
                        "DescribeInstances",
                        Rule.rewrite(body -> body.replace(
                                "<instanceType>", "<ipAddress>" + PUBLIC_ADDRESS + "</ipAddress><instanceType>")));
        run = ec2.cli()
                .run("apply", "-auto-approve", "-detach")
                .succeeded()
                .out()
                .strip();
        reply.awaitReached();
        Processes.kill(server.process());
        reply.drop();
    }

    @Test
    void theRunGoesOn() throws IOException {
        assertThat(ec2.cli().run("show", "-follow", run).succeeded().printed()).contains("Carrying on with i-");

        ec2.assertSettled();
        assertOneMachine();
    }

    @Test
    @Tag("slow")
    void theUserCancelsAndAppliesAgain() throws IOException {
        ec2.cli().run("cancel", run).succeeded();
        assertThat(ec2.stack.lastRun().status()).isEqualTo(RunStatus.CANCELLED);

        ec2.apply();

        assertOneMachine();
    }

    private void assertOneMachine() throws IOException {
        assertThat(ec2.aws.count("RunInstances")).isEqualTo(1);
        String id = ec2.account.machines().getFirst();
        assertThat(ec2.cli()
                        .run("state", "show", "aws_instance.one")
                        .succeeded()
                        .out())
                .contains(id);
        assertThat(ec2.account.machine(id).sourceDestCheck()).isFalse();
        assertThat(host.home().resolve("ledger")).hasContent(id);
    }
}
