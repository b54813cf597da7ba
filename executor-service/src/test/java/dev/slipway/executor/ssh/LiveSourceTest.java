package dev.slipway.executor.ssh;

import static dev.slipway.executor.ssh.Results.assertEnded;
import static dev.slipway.executor.ssh.Results.assertSucceeded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.Upload;
import dev.slipway.executor.ssh.fleet.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** Files that local work has made, and that are so read from the run's directory. */
@Execution(CONCURRENT)
class LiveSourceTest {
    @AutoClose
    private final Rig rig = new Rig();

    @TempDir
    Path directory;

    private Upload upload(String path, String name) {
        return new Upload(rig.target.connection(), ".", null, new Upload.Source(path, name, false, true), false);
    }

    private RecordedStep step() {
        return new BundleBuilder().file("site/run", "stale").step().in(directory);
    }

    @Test
    void filesDirectoriesAndScriptsAreTakenAsTheyAreNow() throws Exception {
        Files.createDirectories(directory.resolve("site/empty"));
        Path script = Files.writeString(directory.resolve("site/run"), "echo fresh\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-x---"));
        byte[] large = BundleBuilder.noise(100_000);
        Path outside = Files.write(directory.resolve("large"), large);

        assertSucceeded(rig.run(upload("site", "site"), step()));
        assertSucceeded(rig.run(upload(".slipway/outside" + outside, "large"), step()));
        RecordedStep step = step();
        assertSucceeded(rig.run(
                new RunScripts(
                        rig.target.connection(),
                        List.of(new RunScripts.Script(null, "site/run", true)),
                        false,
                        false,
                        false),
                step));

        assertThat(rig.file("site/run")).hasContent("echo fresh");
        assertThat(Rig.mode(rig.file("site/run"))).isEqualTo("rwxr-x---");
        assertThat(rig.file("site/empty")).isEmptyDirectory();
        assertThat(rig.file("large")).hasBinaryContent(large);
        assertThat(step.printed()).isEqualTo("fresh\n");
    }

    @Test
    void aFileThatWasNotMadeFailsTheStep() throws Exception {
        assertEnded(
                rig.run(upload("site/run", "run"), step()),
                StepStatus.FAILED,
                "source_missing",
                "site/run",
                "No such file");
    }

    @Test
    void aFileThatShrinksWhileItIsSentIsNotPutInPlaceAndTheLoginGoesOn() throws Exception {
        Path file = Files.write(directory.resolve("large"), BundleBuilder.noise(100_000));
        RecordedStep step = step().onHost(() -> Programs.write(file, "short"));

        assertEnded(rig.run(upload("large", "large"), step), StepStatus.FAILED, "upload_failed", "large changed");
        assertThat(rig.file("large")).doesNotExist();
        assertThat(rig.sh("echo next")).isEqualTo("next\n");
    }
}
