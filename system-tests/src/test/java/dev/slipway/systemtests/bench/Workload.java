package dev.slipway.systemtests.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The hosts, and the configuration that each tool applies to them from an empty state. */
final class Workload implements AutoCloseable {
    private static final double TICKS_PER_SECOND = 100;

    private record Variables(List<String> hosts, int port, String user, String keyPath, String root) {}

    private final Path configuration;
    private final Path root = Files.createTempDirectory("slipway-bench-");
    private final SshFleet fleet;

    Workload(Path configuration, int hosts) throws IOException {
        this.configuration = configuration;
        this.fleet = SshFleet.start(hosts);
    }

    /** Times a command from its start to its exit, and fails unless every host has had each step once and in order. */
    Sample apply(List<String> command, Map<String, String> environment) throws IOException {
        Path results = Files.createTempDirectory(root, "hosts-");
        Path directory = prepare(results);
        long logins = logins();
        double cpu = busySeconds();
        long start = System.nanoTime();
        Outcome outcome = Program.run(command, environment, directory);
        Sample sample = new Sample((System.nanoTime() - start) / 1e9, busySeconds() - cpu, logins() - logins);

        outcome.succeeded();
        for (String address : fleet.addresses()) {
            assertThat(results.resolve(address).resolve("payload"))
                    .hasBinaryContent("0".repeat(65_536).getBytes(UTF_8));
            assertThat(results.resolve(address).resolve("ledger")).hasContent("1\n2\n3\n4\n5\n");
        }
        return sample;
    }

    @Override
    public void close() throws IOException {
        fleet.close();
        PrivateFiles.deleteTree(root);
    }

    private Path prepare(Path results) throws IOException {
        for (String address : fleet.addresses()) {
            Files.createDirectory(results.resolve(address));
        }
        Path directory = Files.createTempDirectory(root, "fleet-");
        Files.copy(configuration, directory.resolve("main.tf"));
        Files.write(
                directory.resolve("terraform.tfvars.json"),
                Json.bytes(new Variables(
                        fleet.addresses(),
                        fleet.port(),
                        fleet.user(),
                        fleet.privateKeyFile().toString(),
                        results.toString())));
        return directory;
    }

    private long logins() {
        return fleet.hosts().stream().mapToLong(SshHost::logins).sum();
    }

    /** The user, nice, system, interrupt and soft interrupt times of all cores. */
    static double busySeconds() throws IOException {
        String[] fields = Files.readAllLines(Path.of("/proc/stat")).getFirst().split(" +", -1);
        return IntStream.of(1, 2, 3, 6, 7)
                        .mapToLong(i -> Long.parseLong(fields[i]))
                        .sum()
                / TICKS_PER_SECOND;
    }
}
