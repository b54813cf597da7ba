package dev.slipway.cli.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.cli.project.Project;
import dev.slipway.cli.report.BundleReport;
import dev.slipway.cli.testing.TestShell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class BundleTest {
    private record Packed(TarArchiveEntry header, String content) {}

    @TempDir
    Path temporary;

    private Path root;
    private Path directory;
    private TestShell shell;

    @BeforeEach
    void create() throws IOException {
        root = temporary.toRealPath();
        directory = root.resolve("config");
        shell = new TestShell(root);
        write("config/main.tf", "");
    }

    @Test
    void holdsTheDirectoryWithoutWhatToolsKeepThere() throws IOException {
        write("config/site/index.html", "page");
        write("config/.git/HEAD", "");
        write("config/.terraform/plugin", "");
        write("config/.slipway/stack", "web");
        Files.createDirectory(directory.resolve("empty"));

        assertThat(unpack()).containsOnlyKeys("main.tf", "site/", "site/index.html", "empty/");
    }

    @Test
    void keepsModesAndOddNames() throws IOException {
        String name = "a b\n\\" + "n".repeat(200);
        Files.setPosixFilePermissions(write("config/" + name, "text"), PosixFilePermissions.fromString("rwxr-x---"));

        Packed file = unpack().get(name);

        assertThat(file.header().getMode()).isEqualTo(0750);
        assertThat(file.content()).isEqualTo("text");
    }

    @Test
    void theSameFilesGiveTheSameBytes() throws IOException {
        byte[] first = pack();
        Files.setLastModifiedTime(directory.resolve("main.tf"), FileTime.fromMillis(1000));

        assertThat(pack()).isEqualTo(first);
    }

    @Test
    void addsOnlyTheOutsideFilesThatAreNamedAndListsThem() throws IOException {
        Path key = write("home/.ssh/key", "secret");
        Path common = write("common/motd", "hello");
        write("home/.ssh/other", "");
        write("config/main.tf", "output \"o\" { value = [file(\"~/.ssh/key\"), file(\"../common/motd\")] }");

        assertThat(contents().outside()).containsExactly(common, key);
        assertThat(BundleReport.render(contents())).contains("2 files from outside", key.toString());
        assertThat(unpack()).containsOnlyKeys("main.tf", ".slipway/outside" + key, ".slipway/outside" + common);
    }

    @Test
    void addsAWholeOutsideDirectoryThatIsUploaded() throws IOException {
        Path page = write("site/docs/page", "");
        upload("../site");

        assertThat(contents().outside()).containsExactly(page);
    }

    @Test
    void followsLinksButNotInCircles() throws IOException {
        Files.createSymbolicLink(
                directory.resolve("linked"), write("elsewhere/file", "far").getParent());
        Files.createSymbolicLink(directory.resolve("up"), Path.of(".."));
        Files.createSymbolicLink(directory.resolve("loop"), Path.of("loop"));
        Files.createSymbolicLink(directory.resolve("broken"), Path.of("nowhere"));

        Map<String, Packed> bundle = unpack();

        assertThat(bundle).containsOnlyKeys("main.tf", "linked/", "linked/file", "up", "loop", "broken");
        assertThat(bundle.get("linked/file").content()).isEqualTo("far");
        assertThat(bundle.get("broken").header().getLinkName()).isEqualTo("nowhere");
    }

    @Test
    void aFileMayBeNamedThroughALinkToAParent() throws IOException {
        write("motd", "hello");
        Files.createSymbolicLink(directory.resolve("up"), Path.of(".."));
        write("config/main.tf", "output \"o\" { value = file(\"up/motd\") }");

        assertThat(unpack()).containsOnlyKeys("main.tf", "up/motd");
    }

    @Test
    @Timeout(120)
    void passesOverAPipe() throws Exception {
        assertThat(sh("mkfifo pipe")).isZero();

        assertThat(unpack()).containsOnlyKeys("main.tf");
    }

    @Test
    void refusesToUploadAFileWhoseNameWouldChange() throws Exception {
        assumeTrue(sh("mkdir site && touch \"site/$(printf 'bad\\377')\"") == 0, "This file system has no such names.");
        upload("site");

        assertThatThrownBy(this::contents).hasMessageContainingAll("site/bad", "UTF-8");
    }

    @Test
    void tooManyFilesNameTheLimitAndWhereTheyAre() throws IOException {
        for (int i = 0; i < 10; i++) {
            write("config/node_modules/" + i, "");
        }
        shell.with("SLIPWAY_BUNDLE_FILES", "5");

        assertThatThrownBy(this::contents)
                .hasMessageContainingAll("more than 5 files", "SLIPWAY_BUNDLE_FILES", "config/node_modules.");
    }

    @Test
    void bothSizesAreLimited() throws IOException {
        byte[] noise = new byte[2 << 20];
        new Random(1).nextBytes(noise);
        Files.write(directory.resolve("image"), noise);

        shell.with("SLIPWAY_BUNDLE_PACKED_MIB", "1");
        assertThatThrownBy(this::pack).hasMessageContainingAll("1 MiB", "SLIPWAY_BUNDLE_PACKED_MIB");
        shell.with("SLIPWAY_BUNDLE_UNPACKED_MIB", "1");
        assertThatThrownBy(this::contents).hasMessageContainingAll("SLIPWAY_BUNDLE_UNPACKED_MIB", "config/image");
    }

    @Test
    void aFileThatShrinksIsNamed() throws IOException {
        write("config/log", "x".repeat(200_000));
        BundleContents contents = contents();
        write("config/log", "x".repeat(100_000));

        assertThatThrownBy(() -> contents.writeTo(OutputStream.nullOutputStream()))
                .hasMessageContaining("log became shorter");
    }

    private void upload(String source) throws IOException {
        write("config/main.tf", """
                resource "terraform_data" "a" {
                  connection { host = "127.0.0.1" }
                  provisioner "file" {
                    source      = "%s"
                    destination = "site"
                  }
                }
                """.formatted(source));
    }

    private BundleContents contents() {
        Project project = new Project(shell.shell(), directory);
        assertThat(project.prepare(List.of(), variable -> Optional.empty()).diagnostics())
                .isEmpty();
        return project.contents();
    }

    private byte[] pack() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        contents().writeTo(out);
        return out.toByteArray();
    }

    private Map<String, Packed> unpack() throws IOException {
        Map<String, Packed> entries = new TreeMap<>();
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(pack())))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                entries.put(entry.getName(), new Packed(entry, new String(tar.readAllBytes(), UTF_8)));
            }
        }
        return entries;
    }

    private Path write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.writeString(root.resolve(path), text);
    }

    private int sh(String command) throws IOException, InterruptedException {
        return new ProcessBuilder("/bin/sh", "-c", command)
                .directory(directory.toFile())
                .start()
                .waitFor();
    }
}
