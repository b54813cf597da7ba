package dev.slipway.state.ledger;

import static dev.slipway.contracts.api.StepStatus.CANCELLED;
import static dev.slipway.contracts.api.StepStatus.FAILED;
import static dev.slipway.contracts.api.StepStatus.INTERRUPTED;
import static dev.slipway.contracts.api.StepStatus.PENDING;
import static dev.slipway.contracts.api.StepStatus.RUNNING;
import static dev.slipway.contracts.api.StepStatus.SKIPPED;
import static dev.slipway.contracts.api.StepStatus.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BatchLedgerTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private final Books books = Books.provisioning(false, false);

    @Test
    void aBatchThatIsHandedOverIsFreeAtOnceWithItsLastReports() {
        Books books = Books.provisioning(false, false);
        Claim first = books.claim();
        SealedReports last = SealedReports.seal(
                first.batch(),
                first.fence(),
                1,
                List.of(books.started(0), books.printed(0, "one", 3)),
                new Sealer(Base64.getDecoder().decode(first.key())));

        books.batchLedger().handOver(last);

        assertThat(books.renew(first).standing()).isEqualTo(Lease.Standing.LOST);
        Claim second = books.claim();
        assertThat(second.progress().getFirst().outputOffset()).isEqualTo(3);
        assertThat(books.output()).isEqualTo("one");

        books.batchLedger().handOver(last);
        books.batchLedger()
                .handOver(SealedReports.seal(second.batch(), second.fence(), 1, List.of(), new Sealer(new byte[32])));

        assertThat(books.renew(second).standing()).isEqualTo(Lease.Standing.HELD);
        assertThat(books.batchLedger().claimableBy(Books.request("default"))).isFalse();
    }

    @Test
    void aBatchHasOneHolderUntilItsLeaseRunsOut() {
        assertThat(books.batchLedger().claimableBy(Books.request("other"))).isFalse();
        Claim first = books.claim();
        books.pass(Duration.ofSeconds(9));
        assertThat(books.renew(first).standing()).isEqualTo(Lease.Standing.HELD);
        books.pass(Duration.ofSeconds(9));
        assertThat(books.batchLedger().claimableBy(Books.request("default"))).isFalse();

        books.pass(Duration.ofSeconds(1));
        Claim second = books.claim();

        assertThat(second.key()).isNotEqualTo(first.key());
        assertThat(books.renew(first).standing()).isEqualTo(Lease.Standing.LOST);
        assertThat(books.renew(second).standing()).isEqualTo(Lease.Standing.HELD);
    }

    @Test
    void aLapsedLeaseIsRenewedIfNobodyTookIt() {
        Claim claim = books.claim();
        books.pass(Duration.ofMinutes(5));
        assertThat(books.renew(claim).standing()).isEqualTo(Lease.Standing.HELD);
        assertThat(books.batchLedger().claimableBy(Books.request("default"))).isFalse();
    }

    @Test
    void theNextHolderLearnsWhereToGoOnAndTheLastIsNotHeard() {
        Claim first = books.claim();
        HostIdentity host = new HostIdentity("host:22", "key", "boot");
        books.renew(first, host);
        books.report(
                first, 1, books.started(0), books.ended(0, SUCCEEDED), books.started(1), books.printed(1, "one ", 4));
        books.pass(Books.LEASE);

        Claim second = books.claim();
        books.report(first, 5, books.printed(1, "late", 8), books.ended(1, FAILED));
        books.report(second, 1, books.started(1), books.printed(1, "two", 7), books.ended(1, SUCCEEDED));

        assertThat(second.progress()).extracting(Claim.Progress::status).containsExactly(SUCCEEDED, RUNNING);
        assertThat(second.progress().getLast().outputOffset()).isEqualTo(4);
        assertThat(second.hosts()).containsExactly(host);
        assertThat(second.pinnedKeys()).isEqualTo(Map.of("host:22", "key"));
        assertThat(books.output()).isEqualTo("one two");
        assertThat(books.stored().tainted()).isFalse();
        assertThat(books.renew(second)).isEqualTo(new Lease("batch", Lease.Standing.DONE, 3));
    }

    @Test
    void reportsUnderAnotherKeyAreIgnored() {
        Claim claim = books.claim();
        books.batchLedger()
                .store(SealedReports.seal(
                        "batch", claim.fence(), 1, List.of(books.ended(0, SUCCEEDED)), new Sealer(new byte[32])));
        assertThat(books.statuses()).containsExactly(PENDING, PENDING);
    }

    @Test
    void reportsThatAreLostRepeatedOrOutOfOrderAreStoredOnceAndInOrder() {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            Books run = Books.provisioning(false);
            Claim claim = run.claim();
            List<Report> reports = new ArrayList<>(List.of(run.started(0)));
            IntStream.range(0, 10).forEach(i -> reports.add(run.printed(0, "" + i, i + 1)));
            reports.add(run.ended(0, SUCCEEDED));

            for (int round = 0; round < 2000 && run.batch.open(); round++) {
                int from = random.nextInt(reports.size());
                int to = Math.min(reports.size(), from + 1 + random.nextInt(4));
                run.report(claim, from + 1L, reports.subList(from, to).toArray(Report[]::new));
            }

            assertThat(run.output()).as("seed %d", seed).isEqualTo("0123456789");
            assertThat(run.statuses()).containsExactly(SUCCEEDED);
            assertThat(run.events())
                    .extracting(RunEvent::id)
                    .isEqualTo(
                            LongStream.rangeClosed(1, run.run.lastEvent).boxed().toList());
        }
    }

    @Test
    void aFailureKeepsTheTaintAndTheEndOfTheOutput() {
        books.report(
                books.claim(),
                1,
                books.started(0),
                books.printed(0, "x".repeat(9000) + "the cause", 9009),
                books.ended(0, FAILED),
                books.ended(1, SKIPPED));

        assertThat(books.stored().tainted()).isTrue();
        assertThat(books.batch.outcome(books.vault).result().status()).isEqualTo(FAILED);
        assertThat(books.steps.getFirst().view(books.vault).lastOutput())
                .endsWith("the cause")
                .hasSize(4096);
    }

    @Test
    void aFailureCanBeToleratedButAnInterruptionCannot() {
        Books failed = Books.provisioning(true);
        failed.report(failed.claim(), 1, failed.ended(0, FAILED));
        Books interrupted = Books.provisioning(true);
        interrupted.report(interrupted.claim(), 1, interrupted.ended(0, INTERRUPTED));

        assertThat(failed.stored().tainted()).isFalse();
        assertThat(interrupted.stored().tainted()).isTrue();
    }

    @Test
    void aCreatedInstanceEntersTheStateWithItsResult() {
        Books run = Books.applying(new StateEffect.Create(Books.ORIGIN, true, null), false);
        ResourceObject object = new ResourceObject("attributes", 0, "");
        run.report(run.claim(), 1, new Report.Ended("0", StepResult.applied(object), Instant.EPOCH));

        assertThat(run.added(ResourceRow.class))
                .extracting(row -> row.stored(run.vault))
                .containsExactly(
                        new StoredResource(Books.ADDRESS, Books.ORIGIN, object, true, null, Provisioning.NOT_BEGUN));
        assertThat(run.stack.serial).isEqualTo(1);
    }

    @Test
    void aFailedUpdateChangesTheStateOnlyIfItSaysHowFarItGot() {
        ResourceObject halfway = new ResourceObject("halfway", 0, "");
        for (ResourceObject left : new ResourceObject[] {halfway, null}) {
            Books run = Books.applying(new StateEffect.Update(Books.ORIGIN), false);
            run.resource = Books.provisioning(false).resource;
            ResourceObject before = run.stored().object();

            run.report(
                    run.claim(), 1, new Report.Ended("0", StepResult.of(FAILED).withObject(left), Instant.EPOCH));

            assertThat(run.stored().object()).isEqualTo(left == null ? before : halfway);
        }
    }

    @Test
    void aBatchThatNobodyTakesUpFails() {
        books.pass(HOUR.minusSeconds(1));
        books.batchLedger().giveUpAfter(HOUR);
        assertThat(books.statuses()).containsExactly(PENDING, PENDING);

        books.pass(Duration.ofSeconds(1));
        books.batchLedger().giveUpAfter(HOUR);
        assertThat(books.statuses()).containsExactly(FAILED, SKIPPED);
        assertThat(books.steps.getFirst().error(books.vault).code()).isEqualTo("no_executor");
    }

    @Test
    void aBatchThatNobodyTakesOverIsInterruptedAndStaysSo() {
        Claim claim = books.claim();
        books.pass(HOUR.plus(Books.LEASE));
        books.batchLedger().giveUpAfter(HOUR);
        books.report(claim, 1, books.ended(0, SUCCEEDED), books.ended(1, SUCCEEDED));

        assertThat(books.statuses()).containsExactly(INTERRUPTED, INTERRUPTED);
        assertThat(books.stored().tainted()).isTrue();
    }

    @Test
    void aCancelledRunHoldsItsStackUntilItsExecutorHasStopped() {
        Claim claim = books.claim();
        books.ledger().stop(null);
        books.batchLedger().cancelIfUnclaimed();
        assertThat(books.renew(claim).standing()).isEqualTo(Lease.Standing.CANCELLING);
        assertThat(books.stack.activeRun).isEqualTo("run");

        books.pass(Books.LEASE);
        Claim second = books.claim();
        books.report(second, 1, books.ended(0, CANCELLED), books.ended(1, CANCELLED));

        assertThat(second.cancelled()).isTrue();
        assertThat(books.run.status).isEqualTo(RunStatus.CANCELLED);
        assertThat(books.stack.activeRun).isNull();
    }

    @Test
    void anUnclaimedBatchIsCancelledAtOnce() {
        books.ledger().stop(null);
        books.batchLedger().cancelIfUnclaimed();

        assertThat(books.ledger().view().steps()).isEqualTo(StepCounts.NONE.plus(CANCELLED, 2));
        assertThat(books.batchLedger().claimableBy(Books.request("default"))).isFalse();
    }

    @Test
    void aFailedBatchLeavesHowFarItGot() {
        Books run = Books.provisioning(true, false, false);
        run.report(run.claim(), 1, run.ended(0, FAILED), run.ended(1, INTERRUPTED), run.ended(2, SKIPPED));

        assertThat(run.stored().provisioning().entries())
                .extracting(Provisioning.Entry::progress)
                .containsExactly(
                        Provisioning.Progress.FINISHED, Provisioning.Progress.INTERRUPTED, Provisioning.Progress.OPEN);
    }

    @Test
    void aReplacementDeposesTheOldObjectWithItsHostKeys() {
        Books run = Books.applying(new StateEffect.Create(Books.ORIGIN, false, "deposed"), false);
        StoredResource old = new StoredResource(Books.ADDRESS, Books.ORIGIN, new ResourceObject("old", 0, ""), false);
        run.resource = new ResourceRow("stack", old, "{\"host:22\":\"key\"}", run.vault);
        ResourceObject object = new ResourceObject("new", 0, "");
        run.report(run.claim(), 1, new Report.Ended("0", StepResult.applied(object), Instant.EPOCH));

        ResourceRow deposed = run.added(ResourceRow.class).getFirst();
        assertThat(deposed.stored(run.vault)).isEqualTo(old.at("deposed"));
        assertThat(deposed.pinnedKeys()).containsOnlyKeys("host:22");
        assertThat(run.stored().object()).isEqualTo(object);
        assertThat(run.resource.pinnedKeys()).isEmpty();
    }
}
