package dev.slipway.cli.project;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.cli.testing.TestShell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StackNameTest {
    @TempDir
    Path root;

    @Test
    void theFlagBeatsTheEnvironmentWhichBeatsTheFile() throws IOException {
        store("file\n".getBytes(UTF_8));

        assertThat(named("flag", "variable").find()).contains("flag");
        assertThat(named(null, "variable").find()).contains("variable");
        assertThat(named(null, "").find()).contains("file");
    }

    @Test
    void twoDirectoriesOfOneNameDifferAndAMovedOneKeepsItsStack() throws IOException {
        Path first = Files.createDirectories(root.resolve("a/prod"));
        String name = in(first).create();

        assertThat(name).matches("prod-[0-9a-f]{8}");
        assertThat(in(Files.createDirectories(root.resolve("b/prod"))).create()).isNotEqualTo(name);
        assertThat(in(Files.move(first, root.resolve("moved"))).find()).contains(name);
    }

    @ParameterizedTest
    @CsvSource({"My Fleet (old), my-fleet-old", ".hidden, hidden", "___, stack"})
    void makesAValidNameOfAnyDirectory(String directory, String prefix) throws IOException {
        StackName stack = in(Files.createDirectory(root.resolve(directory)));

        assertThat(stack.create()).matches(prefix + "-[0-9a-f]{8}").isEqualTo(stack.require());
    }

    @Test
    void theLoserOfARaceTakesTheWinnersName() throws IOException {
        store("winner\n".getBytes(UTF_8));

        assertThat(in(root).create()).isEqualTo("winner");
    }

    @Test
    void readsAFileThatPowerShellWrote() throws IOException {
        store("\ufeffprod\r\n".getBytes(UTF_16LE));

        assertThat(in(root).find()).contains("prod");
    }

    @Test
    void anEmptyFileIsNotTakenForANewStack() throws IOException {
        store(new byte[0]);

        assertThatThrownBy(in(root)::find).hasMessageContainingAll(".slipway/stack", "cannot be a stack's name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "..", "a/b", "a b", "-a"})
    void refusesABadName(String name) {
        assertThatThrownBy(named(name, "")::find).hasMessageContaining("from -stack");
    }

    @Test
    void allowsNamesAsLongAsTheServerDoes() {
        assertThat(named("a".repeat(128), "").find()).isPresent();
        assertThatThrownBy(named("a".repeat(129), "")::find).hasMessageContaining("up to 128");
    }

    private StackName named(String flag, String variable) {
        return new StackName(new TestShell(root).with("SLIPWAY_STACK", variable).shell(), flag, root);
    }

    private StackName in(Path directory) {
        return new StackName(new TestShell(root).shell(), null, directory);
    }

    private void store(byte[] content) throws IOException {
        Files.write(Files.createDirectory(root.resolve(".slipway")).resolve("stack"), content);
    }
}
