package dev.slipway.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.testing.Screen;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatusWriterTest {
    private final StringWriter terminal = new StringWriter();
    private final StatusWriter err = new StatusWriter(new PrintWriter(terminal));

    @Test
    void replacesTheStatusAndKeepsItBelowOtherText() {
        err.status(List.of("a long line", "two", "three"));
        err.println("a failure");
        err.status(List.of("a long line", "two"));
        err.status(List.of("one"));

        assertThat(Screen.of(terminal.toString())).containsExactly("a failure", "", "one");
    }

    @Test
    void leavesNoStaleLineWhenTheUserPressesEnter() {
        err.status(List.of("one", "two"));
        terminal.write("\n");
        err.status(List.of());

        assertThat(Screen.of(terminal.toString())).isEmpty();
    }

    @Test
    void neverErasesWhatAnotherProgramWrote() {
        err.status(List.of("1", "2"));
        terminal.write("a plan\nfrom tee\n");
        err.status(List.of("3"));

        assertThat(Screen.of(terminal.toString())).containsExactly("a plan", "from tee", "", "3");
    }

    @Test
    void doesNotDrawOverAPrompt() {
        err.print("Enter a value: ");
        err.status(List.of("one"));

        assertThat(terminal).hasToString("Enter a value: ");
    }
}
