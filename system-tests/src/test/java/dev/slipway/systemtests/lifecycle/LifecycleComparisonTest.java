package dev.slipway.systemtests.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** For each change in each scenario, Slipway plans, prints, runs and stores what OpenTofu does. */
@SystemTest
@EnabledIfEnvironmentVariable(named = TofuSide.PLUGINS, matches = ".+")
final class LifecycleComparisonTest {
    private static final Path SCENARIOS = Build.ROOT.resolve("system-tests/src/test/resources/lifecycle");
    private static final int SIDE_BY_SIDE = 4;

    @TestFactory
    List<DynamicTest> agreesWithOpenTofu(Lab lab, LocalInstance server) throws IOException {
        return tests(lab, server, files());
    }

    /** Two scenarios with types of the null and local providers, which OpenTofu's own plugins then serve. */
    @TestFactory
    @Tag("slow")
    List<DynamicTest> agreesWhenPluginsArePreferred(Lab lab) throws IOException {
        LocalInstance server = lab.closeLater(new LocalInstance("local-plugins"));
        server.cli()
                .with("SLIPWAY_PREFER_PLUGINS", "null,hashicorp/local")
                .run("runs")
                .succeeded();
        return tests(lab, server, List.of(SCENARIOS.resolve("drift.txt"), SCENARIOS.resolve("values.txt")));
    }

    private static List<DynamicTest> tests(Lab lab, LocalInstance server, List<Path> files) throws IOException {
        ExecutorService threads = lab.closeLater(Executors.newFixedThreadPool(SIDE_BY_SIDE));
        List<DynamicTest> tests = new ArrayList<>();
        for (Path file : files) {
            Scenario scenario = Scenario.read(file);
            TofuSide tofu = new TofuSide(lab.directory());
            SlipwaySide slipway = new SlipwaySide(lab.stack(server));
            Future<List<String>> disagreements = threads.submit(() -> compare(scenario, tofu, slipway));
            tests.add(DynamicTest.dynamicTest(
                    scenario.name(),
                    () -> assertThat(String.join("\n", disagreements.get())).isEmpty()));
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    /** {@code -Dscenarios=GLOB} picks some. */
    private static List<Path> files() throws IOException {
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(SCENARIOS, System.getProperty("scenarios", "*") + ".txt")) {
            return StreamSupport.stream(files.spliterator(), false).sorted().toList();
        }
    }

    private static List<String> compare(Scenario scenario, TofuSide tofu, SlipwaySide slipway)
            throws IOException, InterruptedException {
        List<String> disagreements = new ArrayList<>();
        for (Scenario.Step step : scenario.steps()) {
            Observation expected = tofu.take(step);
            Observation actual = slipway.take(step);
            Stream.of(
                            outcome("OpenTofu", step, expected),
                            outcome("Slipway", step, actual),
                            Observation.surprises(expected, actual, step.differences()))
                    .flatMap(List::stream)
                    .forEach(text -> disagreements.add(scenario.name() + ":" + step.line() + ": " + text));
        }
        return disagreements;
    }

    private static List<String> outcome(String tool, Scenario.Step step, Observation seen) {
        String failure = step.failure();
        boolean asStated = failure == null
                ? seen.error().isEmpty()
                : Pattern.compile(failure).matcher(seen.error()).find();
        return asStated
                ? List.of()
                : List.of(tool + " should " + (failure == null ? "succeed" : "fail with \"" + failure + "\"") + ", but "
                        + (seen.error().isEmpty() ? "succeeded" : "gave: " + seen.error()));
    }
}
