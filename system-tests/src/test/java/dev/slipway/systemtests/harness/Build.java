package dev.slipway.systemtests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.ClassArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where the checkout and its packaged programs are. */
public final class Build {
    public static final Path ROOT =
            Path.of(System.getProperty("slipway.root", "..")).toAbsolutePath().normalize();

    private static final String CLI = "cli/target/slipway-cli.jar";

    private static Path cliClasses;

    private Build() {}

    /** With an archive of its classes, as {@code ./slipway} runs it. The tests start it some hundred times. */
    public static synchronized List<String> cli(List<String> arguments) throws IOException {
        if (cliClasses == null) {
            Path archive = Files.createTempFile("slipway-test-", ".jsa");
            archive.toFile().deleteOnExit();
            List<String> command = new ArrayList<>(java(CLI, "-XX:ArchiveClassesAtExit=" + archive));
            command.addAll(List.of("validate", "examples/web-fleet"));
            // A JVM that cannot write an archive runs without one.
            Program.run(command, Map.of(), ROOT);
            cliClasses = archive;
        }
        Path ofApply = Path.of(cliClasses + ".apply");
        ofApply.toFile().deleteOnExit();
        return Files.exists(ofApply) || (arguments.indexOf("apply") == 0 && Files.size(cliClasses) > 0)
                ? java(CLI, ClassArchive.jvmOptions(ofApply).toArray(String[]::new))
                : java(CLI, "-XX:SharedArchiveFile=" + cliClasses, "-Xlog:disable");
    }

    static List<String> service(String module) {
        return java(module + "/target/quarkus-app/quarkus-run.jar");
    }

    /** Where a server's log is kept after the tests. */
    static Path log(String name) throws IOException {
        return Files.createDirectories(ROOT.resolve("system-tests/target/logs")).resolve(name + ".log");
    }

    private static List<String> java(String jar, String... options) {
        Path path = ROOT.resolve(jar);
        assertThat(path).as("the program that ./dev build packages").exists();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xmx512m"));
        command.addAll(List.of(options));
        command.addAll(List.of("-jar", path.toString()));
        return command;
    }
}
