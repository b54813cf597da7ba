package dev.slipway.systemtests.bench;

import dev.slipway.systemtests.harness.Processes;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Samples the memory of a process and its descendants once a second. */
final class PeakMemory implements AutoCloseable {
    private final AtomicLong peak = new AtomicLong();
    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();

    PeakMemory(ProcessHandle process) {
        var unused = sampler.scheduleWithFixedDelay(
                () -> peak.accumulateAndGet(Processes.memoryBytes(process), Math::max), 0, 1, TimeUnit.SECONDS);
    }

    long bytes() {
        return peak.get();
    }

    @Override
    public void close() {
        sampler.shutdownNow();
    }
}
