package dev.slipway.executor.ssh.supervision;

import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.step.StepContext;
import dev.slipway.executor.workplace.Workplace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A step whose output is an answer for the executor. None of it is stored, so an executor that takes over reads it
 * from its start, and none of it is masked, so a secret such as "1" cannot garble it.
 */
final class HeldOutput implements StepContext {
    private static final int LIMIT = 1 << 16;

    private final StepContext step;
    private final StringBuilder held = new StringBuilder();

    HeldOutput(StepContext step) {
        this.step = step;
    }

    String text() {
        return held.toString();
    }

    @Override
    public String stepId() {
        return step.stepId();
    }

    @Override
    public Duration timeout() {
        return step.timeout();
    }

    @Override
    public Instant deadline() {
        return step.deadline();
    }

    @Override
    public CompletableFuture<Void> cancellation() {
        return step.cancellation();
    }

    @Override
    public boolean startedBefore() {
        return step.startedBefore();
    }

    @Override
    public CompletableFuture<Void> whenStored() {
        return step.whenStored();
    }

    @Override
    public Workplace workplace() throws FailureException, InterruptedException {
        return step.workplace();
    }

    @Override
    public Optional<HostIdentity> earlierHost(String endpoint) {
        return step.earlierHost(endpoint);
    }

    @Override
    public Optional<String> pinnedKey(String endpoint) {
        return step.pinnedKey(endpoint);
    }

    @Override
    public void rememberHost(HostIdentity host) throws InterruptedException {
        step.rememberHost(host);
    }

    @Override
    public long outputOffset() {
        return 0;
    }

    @Override
    public List<String> secrets() {
        return List.of();
    }

    @Override
    public void output(String text, long nextOffset) {
        held.append(text, 0, Math.min(text.length(), LIMIT - held.length()));
    }

    @Override
    public void notice(String text) {
        step.notice(text);
    }

    @Override
    public Bundle bundle() {
        return step.bundle();
    }
}
