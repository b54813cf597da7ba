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
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** The hosts, to which each tool applies the workload from an empty state. */
final class Workload implements AutoCloseable {
    private static final double TICKS_PER_SECOND = 100;

    private record Variables(List<String> hosts, int port, String user, String keyPath, String root) {}

    private final Path root = Files.createTempDirectory("slipway-bench-");
    private final SshFleet fleet;
    private final DistantNetwork network;

    Workload(int hosts, Duration roundTrip) throws IOException {
        this.fleet = SshFleet.start(hosts);
        this.network = roundTrip.isZero() ? null : new DistantNetwork(fleet, roundTrip);
    }

    /** Times a command from its start to its exit, and fails unless every host has had each step once and in order. */
    Sample apply(Tool tool) throws IOException {
        Path results = Files.createTempDirectory(root, "hosts-");
        Path directory = prepare(tool, results);
        long logins = logins();
        double cpu = busySeconds();
        long startedAt = System.currentTimeMillis();
        long start = System.nanoTime();
        Outcome outcome = Program.run(tool.command(), tool.environment(), directory);
        double seconds = (System.nanoTime() - start) / 1e9;
        cpu = busySeconds() - cpu;

        outcome.succeeded();
        long firstUpload = Long.MAX_VALUE;
        for (String address : fleet.addresses()) {
            Path payload = results.resolve(address).resolve("payload");
            assertThat(payload).hasBinaryContent("0".repeat(65_536).getBytes(UTF_8));
            firstUpload =
                    Math.min(firstUpload, Files.getLastModifiedTime(payload).toMillis());
            assertThat(results.resolve(address).resolve("ledger")).hasContent("1\n2\n3\n4\n5\n");
        }
        return new Sample(seconds, cpu, logins() - logins, (firstUpload - startedAt) / 1e3);
    }

    @Override
    public void close() throws IOException {
        if (network != null) {
            network.close();
        }
        fleet.close();
        PrivateFiles.deleteTree(root);
    }

    private Path prepare(Tool tool, Path results) throws IOException {
        for (String address : fleet.addresses()) {
            Files.createDirectory(results.resolve(address));
        }
        Path directory = Files.createTempDirectory(root, "fleet-");
        int port = network == null ? fleet.port() : network.port();
        Files.copy(tool.file(), directory.resolve(tool.fileName()));
        Files.writeString(
                Files.createDirectory(directory.resolve(".slipway")).resolve("stack"), directory.getFileName() + "\n");
        Files.write(directory.resolve("hosts.txt"), fleet.addresses());
        Files.write(
                directory.resolve("login.txt"),
                List.of(
                        Integer.toString(port),
                        fleet.user(),
                        fleet.privateKeyFile().toString(),
                        results.toString()));
        Files.write(
                directory.resolve("terraform.tfvars.json"),
                Json.bytes(new Variables(
                        fleet.addresses(),
                        port,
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
