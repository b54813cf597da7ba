package dev.slipway.systemtests.clouds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Ec2Account;
import dev.slipway.executor.aws.lab.HostedZone;
import dev.slipway.executor.aws.lab.Route53Limits;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.ec2.model.Instance;

/** A fleet with a record for each machine, within Route 53's limits. */
@SystemTest
@Tag("slow")
final class NamedMachinesTest {
    private static final int MACHINES = 300;
    private static final String CHANGE = "ChangeResourceRecordSets";

    /** moto takes longer over a fleet than a test may otherwise wait. */
    private static final Duration LIMIT = Duration.ofMinutes(20);

    @Test
    void threeHundredMachinesAreNamedInFewRequests(Lab lab, LocalInstance server) throws IOException {
        AwsProxy aws = lab.closeLater(new AwsProxy());
        Ec2Account account = new Ec2Account(aws, "10.30.0.0/20");
        HostedZone zone = HostedZone.create(aws, "example.test");
        Route53Limits limits = new Route53Limits(Duration.ofSeconds(10));
        aws.on(AwsProxy.ANY, limits);
        Cli cli = lab.stack(server, "named-machines")
                .setHosts(List.of())
                .cli()
                .with(aws.environment())
                .with(Map.of(
                        "TF_VAR_machines", String.valueOf(MACHINES),
                        "TF_VAR_ami", account.image,
                        "TF_VAR_subnet_id", account.subnet));

        run(aws, cli, "apply", "-auto-approve");

        assertThat(aws.count("RunInstances")).isEqualTo(MACHINES);
        assertThat(aws.count(CHANGE)).isBetween(1, 30);
        assertThat(limits.allSeenInSync()).isTrue();
        List<String> addresses = aws.ec2().describeInstancesPaginator().reservations().stream()
                .flatMap(reservation -> reservation.instances().stream())
                .map(Instance::privateIpAddress)
                .toList();
        assertThat(zone.values().values().stream().flatMap(List::stream))
                .hasSize(MACHINES)
                .containsExactlyInAnyOrderElementsOf(addresses);

        run(aws, cli, "plan", "-detailed-exitcode");
        assertThat(aws.count(AwsProxy.ANY)).isLessThan(MACHINES / 3);

        run(aws, cli, "destroy", "-auto-approve");
        assertThat(aws.count(CHANGE)).isBetween(1, 30);
        assertThat(zone.records()).isEmpty();
        assertThat(account.machines()).isEmpty();
        System.out.println("Route 53 throttled " + limits.throttled() + " requests.");
    }

    /** Leaves the proxy with this command's requests alone, and prints their numbers. */
    private static void run(AwsProxy aws, Cli cli, String... command) throws IOException {
        aws.forgetRequests();
        Instant start = Instant.now();
        try (Program program = cli.start(command)) {
            Awaitility.await(command[0] + " ends")
                    .atMost(LIMIT)
                    .until(() -> !program.handle().isAlive());
            program.await().succeeded();
        }
        Map<String, Long> counts = aws.requests(AwsProxy.ANY).stream()
                .collect(Collectors.groupingBy(request -> request.action(), TreeMap::new, Collectors.counting()));
        System.out.printf(
                "%s: %d s, %s%n",
                command[0], Duration.between(start, Instant.now()).toSeconds(), counts);
    }
}
