package dev.slipway.executor.step;

import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.workplace.Surroundings;
import dev.slipway.executor.workplace.Workplace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A base for a context that differs from another in a few answers. */
public abstract class ForwardingContext implements StepContext {
    private final StepContext inner;

    protected ForwardingContext(StepContext inner) {
        this.inner = inner;
    }

    @Override
    public String stepId() {
        return inner.stepId();
    }

    @Override
    public Duration timeout() {
        return inner.timeout();
    }

    @Override
    public Instant deadline() {
        return inner.deadline();
    }

    @Override
    public CompletableFuture<Void> cancellation() {
        return inner.cancellation();
    }

    @Override
    public boolean startedBefore() {
        return inner.startedBefore();
    }

    @Override
    public CompletableFuture<Void> whenStored() {
        return inner.whenStored();
    }

    @Override
    public Workplace workplace() throws FailureException, InterruptedException {
        return inner.workplace();
    }

    @Override
    public Optional<HostIdentity> earlierHost(String endpoint) {
        return inner.earlierHost(endpoint);
    }

    @Override
    public Optional<String> pinnedKey(String endpoint) {
        return inner.pinnedKey(endpoint);
    }

    @Override
    public void rememberHost(HostIdentity host) throws InterruptedException {
        inner.rememberHost(host);
    }

    @Override
    public long outputOffset() {
        return inner.outputOffset();
    }

    @Override
    public List<String> secrets() {
        return inner.secrets();
    }

    @Override
    public void output(String text, long nextOffset) throws InterruptedException {
        inner.output(text, nextOffset);
    }

    @Override
    public void notice(String text) {
        inner.notice(text);
    }

    @Override
    public Bundle bundle() {
        return inner.bundle();
    }

    @Override
    public String run() {
        return inner.run();
    }

    @Override
    public Surroundings surroundings() {
        return inner.surroundings();
    }

    @Override
    public Optional<ResourceObject> earlierIntent() {
        return inner.earlierIntent();
    }

    @Override
    public void intend(ResourceObject intent) throws InterruptedException {
        inner.intend(intent);
    }
}
