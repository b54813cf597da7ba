package dev.slipway.systemtests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.StepView;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Sends a large file, and then a folder of small ones, to one host with Slipway and with {@code scp} in turn. */
final class UploadBenchmark {
    private static final Path CONFIGURATION =
            Build.ROOT.resolve("system-tests/src/test/resources/bench/upload/main.tf");
    private static final int LARGE_MIB = 400;
    private static final int SMALL_FILES = 5000;
    private static final String SMALL_HEAP = "-Xmx512m";

    private final SshFleet fleet;
    private final SshHost host;
    private final LocalInstance server;
    private final Path directory;
    private final RandomGenerator random = new SplittableRandom(1);
    private int applies;

    private interface Filler {
        void fill(Path payload) throws IOException;
    }

    private UploadBenchmark(SshFleet fleet, LocalInstance server) throws IOException {
        this.fleet = fleet;
        this.host = fleet.host(0);
        this.server = server;
        this.directory = Files.createDirectory(host.home().resolveSibling("configuration"));
        Files.copy(CONFIGURATION, directory.resolve("main.tf"));
        Files.writeString(knownHosts(), "[" + host.address() + "]:" + host.port() + " " + host.hostKey() + "\n");
    }

    /** It has a server of its own, for the sake of the heap's size. */
    static void run(int rounds) throws IOException {
        try (SshFleet fleet = SshFleet.start(1, HostOptions.plain().withConfig("Subsystem sftp internal-sftp"));
                LocalInstance server = new LocalInstance("bench-upload")) {
            UploadBenchmark benchmark = new UploadBenchmark(fleet, server);
            List<String> rows = new ArrayList<>();
            rows.add(benchmark.row("One file of " + LARGE_MIB + " MiB", rounds, benchmark::writeLargeFile));
            rows.add(benchmark.row("5,000 small files", rounds, benchmark::writeSmallFiles));
            System.out.printf("%n| | `scp` | Slipway's step | The whole `apply` | CPU time of `scp` | Of `apply` |%n");
            System.out.println("|---|---|---|---|---|---|");
            rows.forEach(System.out::println);
        }
    }

    /** Each round has new bytes, or the server would have them already. The first only warms the server. */
    private String row(String name, int rounds, Filler filler) throws IOException {
        Series scp = new Series(name + ", scp");
        Series step = new Series(name + ", the step");
        Series apply = new Series(name + ", apply");
        for (int round = 0; round <= rounds; round++) {
            Programs.run("rm", "-rf", directory.resolve("payload"));
            filler.fill(directory.resolve("payload"));
            Sample copied = checked(this::copy);
            Sample applied = checked(this::apply);
            if (round > 0) {
                scp.add(copied);
                step.add(new Sample(stepSeconds(), 0, 0));
                apply.add(applied);
            }
        }
        return String.format(
                Locale.ROOT,
                "| %s | %.1f s | %.1f s | %.1f s | %.1f s | %.1f s |",
                name,
                scp.median(Sample::seconds),
                step.median(Sample::seconds),
                apply.median(Sample::seconds),
                scp.median(Sample::cpuSeconds),
                apply.median(Sample::cpuSeconds));
    }

    private interface Tool {
        void send() throws IOException;
    }

    private Sample checked(Tool tool) throws IOException {
        Path arrived = host.home().resolve("arrived");
        // What an earlier run left to write would slow this one.
        Programs.run("sync");
        double cpu = Workload.busySeconds();
        long start = System.nanoTime();
        tool.send();
        Sample sample = new Sample((System.nanoTime() - start) / 1e9, Workload.busySeconds() - cpu, 1);
        assertThat(Programs.run("diff", "-r", directory.resolve("payload"), arrived))
                .isEmpty();
        Programs.run("rm", "-rf", arrived);
        return sample;
    }

    private void copy() throws IOException {
        List<String> command = List.of(
                "scp",
                "-rqB",
                "-Fnone",
                "-oUserKnownHostsFile=" + knownHosts(),
                "-P" + host.port(),
                "-i" + fleet.privateKeyFile(),
                "payload",
                fleet.user() + "@" + host.address() + ":" + host.home().resolve("arrived"));
        Program.run(command, Map.of(), directory).succeeded();
    }

    private void apply() throws IOException {
        String options = System.getenv().getOrDefault("SLIPWAY_SERVER_JAVA_OPTIONS", "");
        server.cli()
                .in(directory)
                .with("SLIPWAY_SERVER_JAVA_OPTIONS", SMALL_HEAP + " " + options)
                .run(
                        "apply",
                        "-auto-approve",
                        "-stack=upload-" + ++applies,
                        "-var=host=" + host.address(),
                        "-var=port=" + host.port(),
                        "-var=user=" + fleet.user(),
                        "-var=key_path=" + fleet.privateKeyFile())
                .succeeded();
    }

    private double stepSeconds() throws IOException {
        String run = server.api().runs("upload-" + applies).getFirst().id();
        StepView upload = server.api().steps(run).getLast();
        assertThat(upload.kind()).isEqualTo("file");
        return Duration.between(upload.startedAt(), upload.endedAt()).toMillis() / 1e3;
    }

    /** Random bytes, as a packed release's are. */
    private void writeLargeFile(Path file) throws IOException {
        byte[] block = new byte[1 << 20];
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int written = 0; written < LARGE_MIB; written++) {
                random.nextBytes(block);
                out.write(block);
            }
        }
    }

    /** Up to 4 KiB each, a hundred to a directory. One in ten is not text. */
    private void writeSmallFiles(Path folder) throws IOException {
        for (int index = 0; index < SMALL_FILES; index++) {
            Path file = Files.createDirectories(folder.resolve("part-" + index / 100))
                    .resolve("file-" + index);
            byte[] bytes = new byte[random.nextInt(1, 2048)];
            random.nextBytes(bytes);
            if (index % 10 == 0) {
                Files.write(file, bytes);
            } else {
                Files.writeString(file, HexFormat.of().formatHex(bytes).replace("00", "\n"));
            }
        }
    }

    private Path knownHosts() {
        return directory.resolveSibling("known_hosts");
    }
}
