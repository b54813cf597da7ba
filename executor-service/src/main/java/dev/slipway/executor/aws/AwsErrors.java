package dev.slipway.executor.aws;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.provider.ProviderException;
import java.util.List;

/** Tells apart the failures of a session's requests. Where AWS gave an error code, that is the failure's code. */
public final class AwsErrors {
    private AwsErrors() {}

    public static boolean is(RuntimeException failure, String... codes) {
        return failure instanceof ProviderException known && List.of(codes).contains(known.code());
    }

    /** Whether the request may have taken effect all the same. */
    public static boolean isUncertain(RuntimeException failure) {
        return failure instanceof ProviderException known && known.status() == StepStatus.INTERRUPTED;
    }
}
