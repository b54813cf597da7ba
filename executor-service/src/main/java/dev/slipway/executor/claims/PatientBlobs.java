package dev.slipway.executor.claims;

import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.state.RefusedException;
import java.time.Duration;

/** Reads blobs through an outage of the state service. A step that waits here still ends with its lease. */
final class PatientBlobs implements Blobs {
    private static final Duration PAUSE = Duration.ofMillis(500);

    private final Blobs origin;

    PatientBlobs(Blobs origin) {
        this.origin = origin;
    }

    @Override
    public String put(byte[] content) {
        return origin.put(content);
    }

    @Override
    public byte[] get(String id) {
        while (true) {
            try {
                return origin.get(id);
            } catch (RefusedException e) {
                if (!e.passing() || !pause()) {
                    throw e;
                }
            }
        }
    }

    private static boolean pause() {
        try {
            Thread.sleep(PAUSE);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
