package dev.slipway.state.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.planning.Decisions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunLedgerTest {
    private final Books books = new Books(Action.APPLY, false);

    @Test
    void aPlanThatAwaitsApprovalHoldsNoLock() {
        books.plan(1);
        assertThat(books.run.status).isEqualTo(RunStatus.AWAITING_APPROVAL);
        assertThat(books.stack.activeRun).isNull();
        assertThat(books.stack.lastApplied(books.vault)).isEmpty();

        assertThat(books.ledger().approve()).isEmpty();
        assertThat(books.ledger().approve()).isEmpty();
        books.ledger().start(Books.SETTINGS);
        assertThat(books.run.status).isEqualTo(RunStatus.APPLYING);
        assertThat(books.stack.lastApplied(books.vault)).contains(Books.SETTINGS);
    }

    @Test
    void aStalePlanIsRefused() {
        books.plan(1);
        books.stack.serial++;
        assertThat(books.ledger().approve()).map(ApiError::code).contains("stale_plan");
        assertThat(books.ledger().view().steps()).isEqualTo(StepCounts.NONE.plus(StepStatus.SKIPPED, 1));
    }

    @Test
    void aPlanThatGoesStaleInTheQueueIsNotApplied() {
        books.plan(1);
        books.ledger().approve();
        books.stack.serial++;
        books.ledger().start(Books.SETTINGS);
        assertThat(books.run.status).isEqualTo(RunStatus.FAILED);
        assertThat(books.stack.activeRun).isNull();
    }

    @Test
    void aRunCannotBeApprovedBeforeItsPlanOrAfterItsEnd() {
        assertThat(books.ledger().approve()).map(ApiError::code).contains("not_awaiting_approval");
        books.plan(1);
        books.ledger().stop(null);
        assertThat(books.ledger().approve()).map(ApiError::code).contains("not_awaiting_approval");
        books.ledger().stop(ApiError.of("late", ""));
        assertThat(books.run.status).isEqualTo(RunStatus.CANCELLED);
    }

    @Test
    void aRunThatBringsDownThreePlannersFails() {
        books.ledger().start(Books.SETTINGS);
        for (int harmless = 0; harmless < 10; harmless++) {
            books.ledger().countLoad();
            books.ledger().countDecisions();
        }
        IntStream.range(0, 3).forEach(crash -> books.ledger().countLoad());
        assertThat(books.run.status).isEqualTo(RunStatus.PLANNING);

        books.ledger().countLoad();
        assertThat(books.ledger().view().error().code()).isEqualTo("planner_crashed");
    }

    @Test
    void onlyARunThatStoppedWhileApplyingCanBeResumed() {
        books.plan(1);
        assertThat(books.run.whyNotResumable().orElseThrow().message()).contains("has not ended");
        books.ledger().stop(null);
        assertThat(books.run.whyNotResumable().orElseThrow().message()).contains("before it applied anything");

        Books applying = new Books(Action.APPLY, true);
        applying.plan(1);
        applying.ledger().stop(null);
        assertThat(applying.run.whyNotResumable()).isEmpty();
    }

    @Test
    void aResumeIsRefusedOnceTheStateHasMovedOnEvenInTheQueue() {
        Books failed = new Books(Action.APPLY, true);
        failed.plan(1);
        failed.stack.serial = 7;
        failed.ledger().stop(ApiError.of("step_failed", ""));

        books.stack.serial = 8;
        assertThat(books.ledger().resume(failed.run)).map(ApiError::code).contains("state_moved_on");
        books.stack.serial = 7;
        assertThat(books.ledger().resume(failed.run)).isEmpty();
        assertThat(books.ledger().view().resumes()).isEqualTo(failed.run.id);

        books.stack.serial = 8;
        books.ledger().start(Books.SETTINGS);
        assertThat(books.ledger().view().error().code()).isEqualTo("state_moved_on");
        assertThat(books.stack.activeRun).isNull();
    }

    @Test
    void aRunWithOpenStepsIsNeverASuccess() {
        Books run = Books.provisioning(false);
        run.ledger().finish(new Decisions.Ending(null, Map.of(), Set.of(), List.of(), List.of()));
        run.report(run.claim(), 1, run.ended(0, StepStatus.SUCCEEDED));
        assertThat(run.run.status).isEqualTo(RunStatus.FAILED);
    }

    @Test
    void outputsThatWereNotReachedAreKeptAndTheRunShowsNoSensitiveOne() {
        books.stack.setOutputs(Map.of("kept", output("old", false), "removed", output("old", false)), books.vault);
        books.plan(0);
        books.ledger()
                .finish(new Decisions.Ending(
                        null, Map.of("token", output("secret", true)), Set.of("kept"), List.of(), List.of()));

        assertThat(books.stack.outputs(books.vault))
                .isEqualTo(Map.of("kept", output("old", false), "token", output("secret", true)));
        assertThat(Json.text(books.events())).contains("succeeded", "token").doesNotContain("secret");
    }

    private static OutputView output(String value, boolean sensitive) {
        return new OutputView(sensitive, TextNode.valueOf("string"), TextNode.valueOf(value));
    }
}
