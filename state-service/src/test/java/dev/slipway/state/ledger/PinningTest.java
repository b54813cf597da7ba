package dev.slipway.state.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.work.ClaimRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PinningTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Caller AT_HOME = new Caller("/home/me/project", "/home/me", Map.of());

    private final Books books = Books.applying(new StateEffect.None(), false, false);

    @BeforeEach
    void makeTheBatchLocal() {
        books.batch.localWork = true;
    }

    private static ClaimRequest by(String executor, boolean localServer) {
        return new ClaimRequest(executor, "default", localServer, List.of("batch"));
    }

    private boolean claimableBy(String executor) {
        return books.batchLedger().claimableBy(by(executor, false));
    }

    @Test
    void localWorkStaysWithTheFirstExecutorAndOtherWorkDoesNot() {
        books.claim();
        books.pass(Books.LEASE);
        assertThat(claimableBy("executor")).isTrue();
        assertThat(claimableBy("other")).isFalse();
        books.batch.localWork = false;
        assertThat(claimableBy("other")).isTrue();
    }

    @Test
    void neitherPlanningNorWorkInTheCallersDirectoryIsPinned() {
        Pinning.claimed(books.ledger(), books.batch, by("executor", true), AT_HOME);
        books.run.status = RunStatus.PLANNING;
        Pinning.claimed(books.ledger(), books.batch, by("executor", false), AT_HOME);
        assertThat(claimableBy("other")).isTrue();
    }

    @Test
    void aBatchThatWaitsForASilentExecutorFailsAndOnlyThatExecutorKeepsItWaiting() {
        Pinning.claimed(books.ledger(), books.batch, by("executor", false), AT_HOME);
        books.pass(PATIENCE);
        assertThat(Pinning.seen(books.ledger(), "executor")).isTrue();
        books.batchLedger().giveUpWithoutWorkspace(PATIENCE);
        assertThat(books.statuses()).containsOnly(StepStatus.PENDING);

        books.pass(PATIENCE);
        assertThat(Pinning.seen(books.ledger(), "other")).isFalse();
        books.batchLedger().giveUpWithoutWorkspace(PATIENCE);
        assertThat(books.statuses()).containsExactly(StepStatus.FAILED, StepStatus.SKIPPED);
        assertThat(books.steps.getFirst().error(books.vault).code()).isEqualTo("workspace_lost");
    }

    @Test
    void aBatchThatTheSilentExecutorHadIsInterrupted() {
        books.report(books.claim(), 1, books.started(0));
        books.pass(PATIENCE);
        books.batchLedger().giveUpWithoutWorkspace(PATIENCE);
        assertThat(books.statuses()).containsOnly(StepStatus.INTERRUPTED);
    }
}
