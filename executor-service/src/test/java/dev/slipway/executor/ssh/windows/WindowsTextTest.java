package dev.slipway.executor.ssh.windows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.WindowsStandIn;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is sent to a Windows host: paths, scripts, the command and the code. */
class WindowsTextTest {
    @ParameterizedTest
    @CsvSource({
        "C:\\jobs\\a.ps1, C:/jobs/a.ps1",
        "/d:/jobs/, d:/jobs/",
        "C:, C:/",
        "~, .",
        "~\\a/b, ./a/b",
        "..\\a, ../a",
        "~$draft.doc, ~$draft.doc",
        "\\\\server\\share\\a, //server/share/a"
    })
    void aPathMayHaveEitherSlash(String given, String sent) throws FailureException {
        assertThat(WindowsPaths.of(given, "destination", "bad")).isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource({
        "'', must be a path",
        "C:jobs, cannot hold",
        "a/b:stream, cannot hold",
        "a*, cannot hold",
        "a./b, end in a dot",
        "x/nul.txt, device",
        "~bob/a, another user"
    })
    void aPathThatWindowsWouldChangeIsRefused(String given, String cause) {
        assertThatThrownBy(() -> WindowsPaths.of(given, "destination", "bad"))
                .hasMessageContainingAll("destination", cause);
    }

    @Test
    void sftpGetsADriveAfterASlash() {
        assertThat(WindowsPaths.forSftp("C:\\Users\\a b")).isEqualTo("/C:/Users/a b");
    }

    @Test
    void onlyPowerShellGetsAByteOrderMarkAndBothGetWindowsLineEnds() {
        String text =
                ScriptText.decode("\ufeff\u00e9\nb\r\n".getBytes(UTF_16LE)).orElseThrow();

        assertThat(new String(ScriptText.batch(text), UTF_8)).isEqualTo("\u00e9\r\nb\r\n");
        assertThat(new String(ScriptText.powerShell(text), UTF_8)).isEqualTo("\ufeff\u00e9\r\nb\r\n");
        assertThat(ScriptText.decode("caf\u00e9!".getBytes(ISO_8859_1))).isEmpty();
    }

    /** A slash stands for a line end. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "a/b; 1 2",
                "rem (/:label//a; 4",
                "a ^/b/c; 1 3",
                "a ^^/b; 1 2",
                "echo (/echo \"(\"/if a==b echo ^(/c; 1 2 3 4",
                "if a==b (/c/) else (/d/)/e; 1 6",
                "for %%i in (a/b) do (/c/)/d; 1 5",
                "a && (/b/)/c; 1 4"
            })
    void failFastChecksEachWholeCommand(String batch, String lines) {
        String checked = FailFast.of(batch.replace('/', '\n'));

        assertThat(Pattern.compile("line\\.(\\d+)").matcher(checked).results().map(line -> line.group(1)))
                .containsExactly(lines.split(" "));
    }

    @Test
    void cmdPassesTheCommandOnUnchangedAndItIsWithinTheLimit() {
        String command = new WindowsDialect().command();

        assertThat(command).matches("[A-Za-z0-9+/=. -]+").hasSizeLessThan(2047);
        assertThat(WindowsStandIn.cmd("cmd /c \"echo " + command + "\"").strip())
                .isEqualTo(command);
    }

    @Test
    void theCodeKeepsToWindowsPowerShell() {
        Path code =
                Path.of("src/main/resources/dev/slipway/executor/ssh/windows").toAbsolutePath();

        assertThat(Programs.run(
                        WindowsStandIn.powerShell(),
                        "-NoProfile",
                        "-File",
                        Path.of("src/test/resources/dev/slipway/executor/ssh/windows/portability.ps1")
                                .toAbsolutePath(),
                        code))
                .isEmpty();
    }
}
