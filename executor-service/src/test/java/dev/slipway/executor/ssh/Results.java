package dev.slipway.executor.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;

/** Assertions on how a step ended. */
final class Results {
    private Results() {}

    static void assertSucceeded(StepResult result) {
        assertThat(result.status()).as("%s", result).isEqualTo(StepStatus.SUCCEEDED);
    }

    static void assertEnded(StepResult result, StepStatus status, String code, String... inMessage) {
        assertThat(result.status()).as("%s", result).isEqualTo(status);
        assertThat(result.error().code()).as("%s", result).isEqualTo(code);
        for (String part : inMessage) {
            assertThat(result.error().message()).contains(part);
        }
    }
}
