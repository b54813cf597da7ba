package dev.slipway.systemtests.bench;

import static net.bytebuddy.matcher.ElementMatchers.isPublic;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.HostWork;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.MethodCall;

/**
 * How many steps a second pass through the planner, Kafka, an executor and PostgreSQL. It runs a copy of the local
 * server in which the one method that takes a step to its host succeeds at once.
 */
final class EngineBenchmark {
    private static final int SMALL = 1000;
    private static final int LARGE = 10_000;
    private static final int PROVISIONERS = 5;

    private final LocalInstance server;
    private final Cli cli;
    private int stacks;

    private EngineBenchmark(LocalInstance server, Cli cli) {
        this.server = server;
        this.cli = cli;
    }

    static void run(int rounds) throws Exception {
        Path directory = Files.createTempDirectory("slipway-bench-");
        try (LocalInstance server = new LocalInstance("bench-engine")) {
            Path configuration = Files.createDirectory(directory.resolve("configuration"));
            Files.copy(Tool.FILES.resolve("engine.tf"), configuration.resolve("main.tf"));
            server.cli()
                    .with("JDK_JAVA_OPTIONS", "-Dslipway.server=" + withoutTransport(directory))
                    .run("runs")
                    .succeeded();
            new EngineBenchmark(server, server.cli().in(configuration)).measure(rounds);
        } finally {
            PrivateFiles.deleteTree(directory);
        }
    }

    private static Path withoutTransport(Path directory) throws IOException, NoSuchMethodException {
        Path app = directory.resolve("server");
        Program.run(
                        "cp",
                        "-R",
                        Build.ROOT.resolve("standalone/target/quarkus-app").toString(),
                        app.toString())
                .succeeded();
        try (Stream<Path> files = Files.walk(app)) {
            Path executor = files.filter(file -> file.getFileName().toString().contains("slipway-executor-service"))
                    .findFirst()
                    .orElseThrow();
            new ByteBuddy()
                    .redefine(HostWork.class)
                    .method(named("run").and(isPublic()))
                    .intercept(MethodCall.invoke(StepResult.class.getMethod("of", StepStatus.class))
                            .with(StepStatus.SUCCEEDED))
                    .make()
                    .inject(executor.toFile());
        }
        return app.resolve("quarkus-run.jar");
    }

    private void measure(int rounds) throws IOException {
        apply(SMALL);
        apply(SMALL);
        Series small = new Series(SMALL + " instances");
        Series large = new Series(LARGE + " instances");
        for (int round = 0; round < rounds; round++) {
            small.add(apply(SMALL));
            large.add(apply(LARGE));
        }
        double seconds = large.median(Sample::seconds);
        System.out.printf(
                Locale.ROOT,
                "%n%s%n%s%n%s%n%nThe larger takes %.1f times as long. It commits %.0f provisioner steps a second, and %.0f with the creations.%n",
                Series.HEADING,
                small.row(),
                large.row(),
                seconds / small.median(Sample::seconds),
                LARGE * PROVISIONERS / seconds,
                LARGE * (PROVISIONERS + 1) / seconds);
    }

    /** From the run's acceptance to its end, planning included. Nobody follows its events. */
    private Sample apply(int instances) throws IOException {
        double cpu = Workload.busySeconds();
        String id = cli.run(
                        "apply",
                        "-auto-approve",
                        "-detach",
                        "-stack=engine-" + ++stacks,
                        "-parallelism=" + SMALL,
                        "-var=instances=" + instances)
                .succeeded()
                .out()
                .strip();
        RunView run = server.api().awaitRun(id);
        assertThat(run.steps().succeeded()).isGreaterThanOrEqualTo(instances * (PROVISIONERS + 1));
        return new Sample(
                Duration.between(run.createdAt(), run.endedAt()).toMillis() / 1e3, Workload.busySeconds() - cpu, 0);
    }
}
