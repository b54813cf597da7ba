package dev.slipway.systemtests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** What a program printed, and its exit status. */
public record Outcome(List<String> command, int status, String out, String err) {
    public Outcome succeeded() {
        return exited(0);
    }

    /** Checks the status, and that the user was shown no stack trace. */
    public Outcome exited(int expected) {
        assertThat(status)
                .as("the exit status of %s, which printed:%n%s", command, printed())
                .isEqualTo(expected);
        assertThat(printed()).doesNotContain("\tat ", "Exception in thread");
        return this;
    }

    public String printed() {
        return out + err;
    }
}
