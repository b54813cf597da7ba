package dev.slipway.cli.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.project.Project;
import dev.slipway.cli.report.BundleReport;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.testing.TestShell;
import dev.slipway.configuration.files.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleBundleTest {
    private static final String MANIFEST = """
            {"Modules": [{"Key": "m", "Source": "git::https://example.com/m.git", "Dir": ".terraform/modules/m"}]}
            """;

    @TempDir
    Path temporary;

    private Path root;

    @BeforeEach
    void create() throws IOException {
        root = temporary.toRealPath();
    }

    @Test
    void anOutsideModuleGoesWholeWithWhatItNames() throws IOException {
        write("envs/prod/main.tf", "module \"m\" { source = \"../../my modules/net\" }");
        write("my modules/net/main.tf", "output \"o\" { value = file(\"${path.module}/../motd\") }");
        write("my modules/net/files/later.sh", "");
        write("my modules/net/.git/HEAD", "");
        write("my modules/net/.terraform/providers/plugin", "");
        write("my modules/motd", "");
        write("my modules/unused/main.tf", "");

        BundleContents contents = contents();

        assertThat(files(contents))
                .containsExactlyInAnyOrder(
                        "main.tf", "/my modules/net/main.tf", "/my modules/net/files/later.sh", "/my modules/motd");
        assertThat(BundleReport.render(contents))
                .containsSubsequence("1 module from outside", "my modules/net\n", "1 file from outside", "motd");
    }

    @Test
    void aModuleThatHoldsTheConfigurationGivesOnlyWhatIsUsed() throws IOException {
        write("envs/prod/main.tf", "module \"m\" { source = \"../..\" }");
        write("main.tf", "output \"o\" { value = file(\"${path.module}/files/motd\") }");
        write("files/motd", "");
        write("terraform.tfstate", "");
        write("envs/test/secret.tfvars", "");

        assertThat(files(contents())).containsExactlyInAnyOrder("main.tf", "/main.tf", "/files/motd");
    }

    @Test
    void aDownloadedModuleGoesWithoutItsHistoryOrThePlugins() throws IOException {
        write("envs/prod/main.tf", "module \"m\" { source = \"git::https://example.com/m.git\" }");
        write("envs/prod/.terraform/modules/modules.json", MANIFEST);
        write("envs/prod/.terraform/modules/m/main.tf", "output \"o\" { value = fileset(path.module, \"**\") }");
        write("envs/prod/.terraform/modules/m/files/later.sh", "");
        write("envs/prod/.terraform/modules/m/.git/HEAD", "");
        write("envs/prod/.terraform/modules/stale/main.tf", "");
        write("envs/prod/.terraform/providers/plugin", "");

        assertThat(files(contents()))
                .containsExactlyInAnyOrder(
                        "main.tf",
                        ".terraform/modules/modules.json",
                        ".terraform/modules/m/main.tf",
                        ".terraform/modules/m/files/later.sh");
    }

    @Test
    void aDownloadedModulesLinksDoNotBringInOutsideFiles() throws IOException {
        write("envs/prod/main.tf", "module \"m\" { source = \"git::https://example.com/m.git\" }");
        write("envs/prod/.terraform/modules/modules.json", MANIFEST);
        write("private/key", "");
        write("fetched/own", "");
        write("fetched/main.tf", """
                output "o" { value = [for name in ["key", "folder/key", "alias"] : fileexists("${path.module}/${name}")] }
                """);
        Files.createSymbolicLink(root.resolve("envs/prod/.terraform/modules/m"), root.resolve("fetched"));
        Files.createSymbolicLink(root.resolve("fetched/key"), root.resolve("private/key"));
        Files.createSymbolicLink(root.resolve("fetched/folder"), root.resolve("private"));
        Files.createSymbolicLink(root.resolve("fetched/alias"), Path.of("own"));

        assertThat(files(contents()))
                .filteredOn(path -> path.startsWith(".terraform/modules/m/"))
                .map(path -> path.replace(".terraform/modules/m/", ""))
                .containsExactlyInAnyOrder("main.tf", "own", "alias");
    }

    @Test
    void aMistakeInAnOutsideModuleShowsItsLineAndItsUsualPath() throws IOException {
        write("envs/prod/main.tf", "module \"m\" { source = \"../../my modules/net\" }");
        write("my modules/net/main.tf", "\noutput \"o\" { value = var.absent }");
        Project project = project();

        assertThat(new ProblemReport(project::source, Style.PLAIN)
                        .diagnostics(project.validate(List.of()).diagnostics()))
                .containsPattern(" \\.\\./\\.\\./my modules/net/main\\.tf(:| line )2")
                .contains("value = var.absent");
    }

    private Project project() {
        return new Project(new TestShell(root).shell(), root.resolve("envs/prod"));
    }

    private BundleContents contents() {
        Project project = project();
        assertThat(project.prepare(List.of(), variable -> Optional.empty()).diagnostics())
                .isEmpty();
        return project.contents();
    }

    /** An outside file begins with a slash, which stands for the test's directory. */
    private List<String> files(BundleContents contents) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        contents.writeTo(packed);
        List<String> files = new ArrayList<>();
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (!entry.isDirectory() && !entry.isSymbolicLink()) {
                    files.add(entry.getName().replace(Workspace.OUTSIDE + root, ""));
                }
            }
        }
        return files;
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }
}
