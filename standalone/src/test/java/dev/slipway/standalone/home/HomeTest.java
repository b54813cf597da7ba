package dev.slipway.standalone.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.standalone.machine.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HomeTest {
    @TempDir
    private Path directory;

    @Test
    void theDefaultIsPrivateAndKeepsItsSecrets() throws IOException {
        Map<String, String> environment = Map.of("HOME", directory.toString(), "SLIPWAY_HOME", "");
        Home home = Home.open(environment);

        assertThat(home.directory()).isEqualTo(directory.toRealPath().resolve(".local/share/slipway"));
        assertThat(mode(home.directory())).isEqualTo("rwx------");
        assertThat(home.secretKey()).isEqualTo(Home.open(environment).secretKey());
        assertThat(home.adminToken())
                .isNotBlank()
                .isEqualTo(Home.open(environment).adminToken());
    }

    @Test
    void aSharedDirectoryIsRefusedAndLeftOpen() throws IOException {
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.createFile(directory.resolve("notes.txt"));

        assertThatThrownBy(() -> open(directory))
                .isInstanceOf(StartException.class)
                .hasMessageContaining("holds other files");
        assertThat(mode(directory)).isEqualTo("rwxr-xr-x");
    }

    @Test
    void aFileIsNoHome() throws IOException {
        Path file = Files.createFile(directory.resolve("file"));

        assertThatThrownBy(() -> open(file)).isInstanceOf(StartException.class).hasMessageContaining("is a file");
    }

    @Test
    void aDatabaseNeverGetsANewKey() throws IOException {
        Home home = open(directory);
        Files.createDirectory(home.postgres());
        Path key = directory.resolve("secret-key");

        assertThatThrownBy(home::secretKey).isInstanceOf(StartException.class).hasMessageContaining("is missing");
        assertThat(key).doesNotExist();

        Files.writeString(key, "cut sho");
        assertThatThrownBy(home::secretKey).isInstanceOf(StartException.class).hasMessageContaining("is damaged");
        assertThat(key).hasContent("cut sho");
    }

    private static Home open(Path path) throws IOException {
        return Home.open(Map.of("SLIPWAY_HOME", path.toString()));
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
