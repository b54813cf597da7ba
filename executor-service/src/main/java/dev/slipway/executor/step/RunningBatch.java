package dev.slipway.executor.step;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.output.Masker;
import dev.slipway.executor.workplace.Surroundings;
import dev.slipway.executor.workplace.Workplace;
import dev.slipway.executor.workplace.Workplaces;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** What a batch's steps share. Every message about them is masked here. */
final class RunningBatch {
    private final BatchLink link;
    private final Blobs blobs;
    private final Workplaces.Access access;
    private final Masker masker;
    private final Map<String, String> pinnedKeys;
    private final Map<String, HostIdentity> storedHosts = new HashMap<>();
    private @Nullable Bundle bundle;

    RunningBatch(BatchLink link, Blobs blobs, Workplaces.Access access) {
        this.access = access;
        this.link = link;
        this.blobs = blobs;
        this.masker = new Masker(link.claim().input().secrets());
        this.pinnedKeys = new ConcurrentHashMap<>(link.claim().pinnedKeys());
        link.claim().hosts().forEach(host -> storedHosts.put(host.endpoint(), host));
    }

    Claim claim() {
        return link.claim();
    }

    StepContext start(BatchInput.Step step, Claim.Progress progress, @Nullable String host) {
        Instant started = requireNonNullElse(progress.startedAt(), now());
        link.report(new Report.Started(step.id(), host == null ? null : masker.mask(host), started));
        return new Step(step, started.plus(step.timeout()), progress);
    }

    void end(BatchInput.Step step, StepResult result) {
        ApiError error = result.error();
        StepResult masked = error == null
                ? result
                : result.withError(new ApiError(masker.mask(error.message()), error.code(), mask(error.diagnostics())));
        link.report(new Report.Ended(
                step.id(), masked.withWarnings(mask(requireNonNullElse(result.warnings(), List.of()))), now()));
    }

    private List<Problem> mask(List<Problem> problems) {
        return problems.stream().map(problem -> problem.withTexts(masker::mask)).toList();
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }

    private final class Step implements StepContext {
        private final BatchInput.Step step;
        private final Instant deadline;
        private final Claim.Progress progress;

        Step(BatchInput.Step step, Instant deadline, Claim.Progress progress) {
            this.step = step;
            this.deadline = deadline;
            this.progress = progress;
        }

        @Override
        public String stepId() {
            return step.id();
        }

        @Override
        public Duration timeout() {
            return step.timeout();
        }

        @Override
        public Instant deadline() {
            return deadline;
        }

        @Override
        public CompletableFuture<Void> cancellation() {
            return link.cancellation();
        }

        @Override
        public boolean startedBefore() {
            return progress.startedAt() != null;
        }

        @Override
        public CompletableFuture<Void> whenStored() {
            return link.whenStored();
        }

        @Override
        public Workplace workplace() throws FailureException, InterruptedException {
            return access.open(() -> new Bundle(blobs, claim().bundle()));
        }

        @Override
        public String run() {
            return claim().run();
        }

        @Override
        public Surroundings surroundings() {
            return access.surroundings();
        }

        @Override
        public Optional<ResourceObject> earlierIntent() {
            return Optional.ofNullable(claim().intent());
        }

        @Override
        public void intend(ResourceObject intent) throws InterruptedException {
            link.report(new Report.Intended(step.id(), intent));
            try {
                link.whenStored().get();
            } catch (ExecutionException e) {
                throw new IllegalStateException("Storing a report never fails", e);
            }
        }

        @Override
        public Optional<HostIdentity> earlierHost(String endpoint) {
            return claim().hosts().stream()
                    .filter(host -> host.endpoint().equals(endpoint))
                    .findFirst();
        }

        @Override
        public Optional<String> pinnedKey(String endpoint) {
            return Optional.ofNullable(pinnedKeys.get(endpoint));
        }

        @Override
        public void rememberHost(HostIdentity host) throws InterruptedException {
            if (!host.equals(storedHosts.get(host.endpoint()))) {
                link.remember(host);
                storedHosts.put(host.endpoint(), host);
                pinnedKeys.putIfAbsent(host.endpoint(), host.hostKey());
            }
        }

        @Override
        public long outputOffset() {
            return progress.outputOffset();
        }

        @Override
        public List<String> secrets() {
            return claim().input().secrets();
        }

        @Override
        public void output(String text, long nextOffset) throws InterruptedException {
            link.print(new Report.Printed(step.id(), text, nextOffset));
        }

        @Override
        public void notice(String text) {
            link.report(new Report.Noted(step.id(), masker.mask(text)));
        }

        @Override
        public Bundle bundle() {
            if (bundle == null) {
                bundle = new Bundle(blobs, requireNonNullElse(claim().input().bundle(), claim().bundle()));
            }
            return bundle;
        }
    }
}
