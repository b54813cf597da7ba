package dev.slipway.executor.aws.ec2;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes a machine or a spot request exactly once, whatever becomes of the replies. */
final class Launching {
    /** How long after a launch its object may still not show in a search. */
    private static final Duration UNSEEN = Duration.ofSeconds(20);

    /** IAM takes some seconds to tell EC2 of a new instance profile. */
    private static final Duration IAM_LAG = Duration.ofSeconds(45);

    private static final Duration EC2_LAG = Duration.ofSeconds(3);
    private static final Duration OUTAGE = Duration.ofMinutes(3);

    private final Supplier<String> launch;
    private final Supplier<Optional<String>> search;
    private final Call call;
    private boolean inDoubt;

    /** Both give an id. {@code launch} must carry the client token, and must not repeat itself. */
    Launching(Supplier<String> launch, Supplier<Optional<String>> search, Call call) {
        this.launch = launch;
        this.search = search;
        this.call = call;
    }

    /** Sets the {@code id} of what an earlier executor launched, and says whether there is any. */
    static boolean find(Attributes object, Intent intent, Call call, Supplier<Optional<String>> search) {
        Duration left = Duration.between(Instant.now(), intent.storedAt().plus(UNSEEN));
        Optional<String> id = Fleet.lookFor(Collections.min(List.of(left, UNSEEN)), call, search);
        id.ifPresent(found -> object.set("id", found));
        return id.isPresent();
    }

    String run() {
        try {
            return call.retry(
                    IAM_LAG,
                    Launching::awaitsProfile,
                    () -> call.retry(
                            EC2_LAG,
                            e -> AwsErrors.is(e, "InvalidGroup.NotFound", "InvalidKeyPair.NotFound"),
                            () -> call.retry(OUTAGE, AwsErrors::isUncertain, this::attempt)));
        } catch (ProviderException e) {
            // A refusal now says nothing of the earlier attempt.
            throw inDoubt && e.status() == StepStatus.FAILED
                    ? ProviderException.uncertain(e.code(), e.getMessage())
                    : e;
        }
    }

    static boolean awaitsProfile(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        return AwsErrors.is(failure, "InvalidParameterValue")
                && (message.contains("Invalid IAM Instance Profile") || message.contains("no associated IAM Roles"));
    }

    /** The token makes EC2 answer a repeat with the first object. The search is for the clouds that only imitate it. */
    private String attempt() {
        try {
            return inDoubt ? Fleet.lookFor(Fleet.SECOND_LOOK, call, search).orElseGet(launch) : launch.get();
        } catch (ProviderException e) {
            inDoubt |= AwsErrors.isUncertain(e);
            throw e;
        }
    }
}
