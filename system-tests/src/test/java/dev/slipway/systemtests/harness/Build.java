package dev.slipway.systemtests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where the checkout and its packaged programs are. */
public final class Build {
    public static final Path ROOT =
            Path.of(System.getProperty("slipway.root", "..")).toAbsolutePath().normalize();

    private Build() {}

    static List<String> cli() {
        return java("cli/target/slipway-cli.jar");
    }

    static List<String> service(String module) {
        return java(module + "/target/quarkus-app/quarkus-run.jar");
    }

    /** Where a server's log is kept after the tests. */
    static Path log(String name) throws IOException {
        return Files.createDirectories(ROOT.resolve("system-tests/target/logs")).resolve(name + ".log");
    }

    private static List<String> java(String jar) {
        Path path = ROOT.resolve(jar);
        assertThat(path).as("the program that ./dev build packages").exists();
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xmx512m",
                "-jar",
                path.toString());
    }
}
