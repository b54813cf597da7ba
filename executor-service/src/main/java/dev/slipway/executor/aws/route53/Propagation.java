package dev.slipway.executor.aws.route53;

import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.route53.model.ChangeInfo;
import software.amazon.awssdk.services.route53.model.ChangeStatus;

/** Waits for changes to reach all of Route 53's name servers. All who wait for one change share its polling. */
final class Propagation {
    private final Set<String> inSync = ConcurrentHashMap.newKeySet();
    private final Batcher<String, Boolean> polls;

    Propagation(AwsSession session) {
        this.polls = new Batcher<>(
                100,
                Duration.ofMillis(500),
                (ids, call) -> ids.stream()
                        .collect(Collectors.toMap(
                                id -> id,
                                id -> inSync.contains(id)
                                        || note(
                                                id,
                                                session.route53(
                                                                call,
                                                                client -> client.getChange(request -> request.id(id)))
                                                        .changeInfo()))));
    }

    /** Takes the answer to a change request, and gives the change's id. */
    String submitted(ChangeInfo change) {
        String id = change.id().replaceFirst("^/change/", "");
        note(id, change);
        return id;
    }

    void await(String change, Call call) {
        call.until(
                () -> "Route 53 to bring the change " + change + " to all its name servers",
                () -> inSync.contains(change) || polls.get(change, call).orElse(false));
    }

    private boolean note(String id, ChangeInfo change) {
        if (change.status() == ChangeStatus.INSYNC) {
            inSync.add(id);
        }
        return inSync.contains(id);
    }
}
