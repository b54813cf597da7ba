package dev.slipway.contracts.work;

import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.StepStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The right to run a batch, for as long as its lease is renewed.
 *
 * @param fence counts the claims and handovers of this batch; only the newest can report
 * @param key seals this claim's reports, in Base64
 * @param progress what is stored about each step, in the input's order
 * @param hosts what earlier claims of this batch saw
 * @param pinnedKeys by endpoint, the host keys pinned for this resource instance
 * @param cancelled the batch is claimed only to stop what an earlier claim started
 * @param intent the last that an earlier claim {@linkplain Report.Intended reported}
 * @param trace the {@code traceparent} of the request that started the run
 */
public record Claim(
        String batch,
        String run,
        String stack,
        String bundle,
        Caller caller,
        long fence,
        String key,
        BatchInput input,
        List<Progress> progress,
        List<HostIdentity> hosts,
        Map<String, String> pinnedKeys,
        boolean cancelled,
        @Nullable ResourceObject intent,
        @Nullable String trace) {
    public Claim(
            String batch,
            String run,
            String stack,
            String bundle,
            Caller caller,
            long fence,
            String key,
            BatchInput input,
            List<Progress> progress,
            List<HostIdentity> hosts,
            Map<String, String> pinnedKeys,
            boolean cancelled,
            @Nullable ResourceObject intent) {
        this(
                batch,
                run,
                stack,
                bundle,
                caller,
                fence,
                key,
                input,
                progress,
                hosts,
                pinnedKeys,
                cancelled,
                intent,
                null);
    }

    public record Progress(StepStatus status, @Nullable Instant startedAt, long outputOffset) {}

    @Override
    public String toString() {
        return "Claim[" + batch + ", fence " + fence + "]";
    }
}
