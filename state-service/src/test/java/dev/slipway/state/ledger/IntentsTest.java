package dev.slipway.state.ledger;

import static dev.slipway.contracts.api.StepStatus.CANCELLED;
import static dev.slipway.contracts.api.StepStatus.FAILED;
import static dev.slipway.contracts.api.StepStatus.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.planning.OpenIntent;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IntentsTest {
    private static final ResourceObject INTENT = new ResourceObject("planned", 0, "token");
    private static final ResourceObject MACHINE = new ResourceObject("made", 0, "");

    private final Books books = Books.applying(new StateEffect.Create(Books.ORIGIN, true, null), false);
    private final Claim claim = books.claim();

    @BeforeEach
    void intend() {
        books.report(claim, 1, new Report.Intended("0", INTENT));
    }

    @Test
    void theNextClaimGetsTheIntent() {
        books.pass(Books.LEASE);

        assertThat(claim.intent()).isNull();
        assertThat(books.claim().intent()).isEqualTo(INTENT);
    }

    @Test
    void itOutlastsABatchThatNobodyTakesOverAndMakesEarlierPlansStale() {
        books.pass(Duration.ofHours(2));
        books.batchLedger().giveUpAfter(Duration.ofHours(1));

        assertThat(books.batch.openIntent(books.vault))
                .isEqualTo(new OpenIntent("batch", Books.ADDRESS, Books.ORIGIN, INTENT));
        assertThat(books.stack.serial).isEqualTo(1);
    }

    @Test
    void aRefusalClosesIt() {
        assertThat(end(FAILED, null)).isEmpty();
        assertThat(books.stack.serial).isZero();
    }

    @Test
    void whatAFailureLeavesIsTaintedForGood() {
        assertThat(end(FAILED, MACHINE)).containsExactly(tainted(null));
    }

    @Test
    void whatACancellationLeavesIsUnfinished() {
        assertThat(end(CANCELLED, MACHINE)).containsExactly(tainted(Provisioning.UNFINISHED));
    }

    @Test
    void soIsAMachineThatCameTooLateForItsProvisioners() {
        books.ledger().stop(null);

        assertThat(end(SUCCEEDED, MACHINE)).containsExactly(tainted(Provisioning.UNFINISHED));
    }

    private List<StoredResource> end(StepStatus status, ResourceObject object) {
        books.report(claim, 2, new Report.Ended("0", StepResult.of(status).withObject(object), Instant.EPOCH));
        assertThat(books.batch.intent(books.vault)).isNull();
        return books.added(ResourceRow.class).stream()
                .map(row -> row.stored(books.vault))
                .toList();
    }

    private static StoredResource tainted(Provisioning progress) {
        return new StoredResource(Books.ADDRESS, Books.ORIGIN, MACHINE, true, null, progress);
    }
}
