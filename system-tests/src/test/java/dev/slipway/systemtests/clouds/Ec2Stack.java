package dev.slipway.systemtests.clouds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Ec2Account;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Namespace;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A stack with an AWS account of its own, whose subnet's addresses belong to this namespace. */
final class Ec2Stack {
    /** What moto gives to the first machines. */
    static final List<String> ADDRESSES = List.of("192.0.2.4", "192.0.2.5", "192.0.2.6");

    private static final String SUBNET = "192.0.2.0/24";

    final AwsProxy aws;
    final Ec2Account account;
    final SshFleet hosts;
    final Stack stack;

    private Cli cli;

    /** It starts with no host. {@code directory} has the configuration, and is relative to the checkout. */
    Ec2Stack(Lab lab, LocalInstance server, String directory, HostOptions options) throws IOException {
        assumeTrue(SshFleet.canIsolate());
        lab.closeLater(Namespace.route(SUBNET));
        aws = lab.closeLater(new AwsProxy());
        account = new Ec2Account(aws, SUBNET);
        hosts = lab.closeLater(SshFleet.on(22, options));
        stack = lab.stack(server);
        try (Stream<Path> files = Files.list(Build.ROOT.resolve(directory))) {
            for (Path file : files.toList()) {
                Files.copy(file, stack.directory().resolve(file.getFileName()));
            }
        }
        cli = stack.cli();
        aws.environment().forEach((name, value) -> cli = cli.with(name, value));
    }

    static HostOptions linux() {
        return HostOptions.ownAccounts().withUser("ec2-user");
    }

    Ec2Stack set(String variable, Object value) {
        cli = cli.with("TF_VAR_" + variable, value.toString());
        return this;
    }

    Cli cli() {
        return cli;
    }

    /** Applies, and checks that the next plan is empty. */
    Outcome apply() throws IOException {
        Outcome outcome = cli.run("apply", "-auto-approve").succeeded();
        assertSettled();
        return outcome;
    }

    void assertSettled() throws IOException {
        cli.run("plan", "-detailed-exitcode").succeeded();
    }

    /** Destroys, and checks that neither a machine nor a request remains. */
    void destroy() throws IOException {
        cli.run("destroy", "-auto-approve").succeeded();
        assertThat(account.machines()).isEmpty();
        assertThat(account.spotRequests()).isEmpty();
    }
}
