package dev.slipway.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.cli.testing.TestShell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each script, in its shell. */
final class CompletionTest {
    /** Each prints what its shell would offer for the line in {@code $LINE}. Zsh's own functions need a terminal. */
    private static final Map<String, String> DRIVERS = Map.of(
            "bash", """
            source ./script
            read -r -a COMP_WORDS <<<"$LINE"
            [[ $LINE != *' ' ]] || COMP_WORDS+=('')
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _slipway
            printf '%s\\n' "${COMPREPLY[@]}"
            """,
            "zsh", """
            compdef() { :; }; _files() { :; }
            _describe() { print -l -- ${(M)${(P)2}:#$words[CURRENT]*}; }
            source ./script
            words=("${(@s: :)LINE}"); CURRENT=$#words
            _slipway
            """,
            "fish", "source ./script; complete --do-complete $LINE");

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"bash", "zsh", "fish"})
    void commandsAndTheirOwnFlagsAreOffered(String kind) throws Exception {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(":")).anyMatch(path -> Files.isExecutable(Path.of(path, kind))));
        TestShell shell = new TestShell(directory);
        assertThat(Main.execute(shell.shell(), List.of("completion", kind))).isZero();
        Files.writeString(directory.resolve("script"), shell.out());

        assertThat(offered(kind, "slipway ")).containsExactlyInAnyOrderElementsOf(Commands.NAMES);
        assertThat(offered(kind, "slipway dest")).containsExactly("destroy");
        assertThat(offered(kind, "slipway state pu")).containsExactlyInAnyOrder("pull", "push");
        assertThat(offered(kind, "slipway apply -stack web -auto-a")).containsExactly("-auto-approve");
        assertThat(offered(kind, "slipway task create -"))
                .contains("-task-file", "-help")
                .doesNotContain("-target");
    }

    @Test
    void anotherShellIsRefused() {
        TestShell shell = new TestShell(directory);

        assertThat(Main.execute(shell.shell(), List.of("completion", "csh"))).isOne();
        assertThat(shell.err()).contains("bash, zsh and fish");
    }

    private List<String> offered(String kind, String line) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(kind, "-c", DRIVERS.get(kind))
                .directory(directory.toFile())
                .redirectError(directory.resolve("errors").toFile());
        command.environment().keySet().removeIf(name -> name.startsWith("XDG_"));
        command.environment().putAll(Map.of("LINE", line, "HOME", directory.toString()));
        Process process = command.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as(Files.readString(directory.resolve("errors")))
                .isZero();
        return printed.lines().map(choice -> choice.replaceFirst("[:\t].*", "")).toList();
    }
}
