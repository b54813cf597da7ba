package dev.slipway.executor.aws.route53;

import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.services.route53.Route53Client;
import software.amazon.awssdk.services.route53.model.Change;
import software.amazon.awssdk.services.route53.model.ChangeInfo;

/** Sends the changes that many threads make to one zone in few requests, one request at a time. */
final class ZoneChanges {
    private static final int MOST_VALUES = 1000;
    private static final int MOST_CHARACTERS = 32_000;
    private static final Duration QUIET = Duration.ofMillis(150);
    private static final Duration LONGEST_GATHERING = Duration.ofSeconds(2);
    /** How long the next request waits for the last to be in sync, which is when a trickle of changes gathers. */
    private static final Duration LONGEST_INTERVAL = Duration.ofSeconds(5);

    private static final Duration LIMIT = Duration.ofMinutes(10);

    private final AwsSession session;
    private final String zone;
    private final Propagation propagation;
    private final List<Edit> waiting = new ArrayList<>();
    private boolean serving;

    ZoneChanges(AwsSession session, String zone, Propagation propagation) {
        this.session = session;
        this.zone = zone;
        this.propagation = propagation;
    }

    /** Whether a refusal may be of one change among those of a request. IAM can allow some names and not others. */
    static boolean concernsAChange(RuntimeException failure) {
        return AwsErrors.is(failure, "InvalidChangeBatch", "InvalidInput", "AccessDenied");
    }

    /** Gives the change's id once Route 53 has accepted it. */
    String submit(List<Change> changes, Call call) {
        Edit edit = new Edit(changes, new CompletableFuture<>());
        enqueue(edit);
        try {
            return call.join(
                    () -> "Route 53 to accept the change to " + edit.keys().getLast(), edit.outcome());
        } finally {
            edit.outcome().cancel(false);
        }
    }

    private synchronized void enqueue(Edit edit) {
        waiting.add(edit);
        if (!serving) {
            serving = true;
            Thread.startVirtualThread(this::serve);
        }
    }

    private void serve() {
        while (true) {
            gather();
            List<Edit> batch = take();
            if (batch.isEmpty()) {
                return;
            }
            send(batch).ifPresent(this::rest);
        }
    }

    private void gather() {
        Call call = Call.detached(LIMIT);
        Instant end = Instant.now().plus(LONGEST_GATHERING);
        int before;
        do {
            before = count();
            call.pause(QUIET, () -> "more changes");
        } while (count() > before && Instant.now().isBefore(end));
    }

    private void rest(String change) {
        try {
            propagation.await(change, Call.detached(LONGEST_INTERVAL));
        } catch (RuntimeException e) {
            // Time is up, or there is a fault that those who wait for the change will hear of.
        }
    }

    private synchronized int count() {
        return waiting.size();
    }

    /** As many as one request holds, with no record in it twice. One that is too large for any request goes alone. */
    private synchronized List<Edit> take() {
        waiting.removeIf(edit -> edit.outcome().isDone());
        List<Edit> batch = new ArrayList<>();
        Set<RecordKey> keys = new HashSet<>();
        int values = 0;
        int characters = 0;
        for (Iterator<Edit> edits = waiting.iterator(); edits.hasNext(); ) {
            Edit edit = edits.next();
            boolean fits = values + edit.values() <= MOST_VALUES && characters + edit.characters() <= MOST_CHARACTERS;
            if (batch.isEmpty() || (fits && Collections.disjoint(keys, edit.keys()))) {
                edits.remove();
                batch.add(edit);
                keys.addAll(edit.keys());
                values += edit.values();
                characters += edit.characters();
            }
        }
        serving = !batch.isEmpty();
        return batch;
    }

    /** Route 53 refuses a whole request for one bad change, so a refused one is sent again in parts. */
    private Optional<String> send(List<Edit> batch) {
        try {
            Optional<String> change = session.route53(Call.detached(LIMIT), client -> request(client, batch))
                    .map(propagation::submitted);
            change.ifPresent(id -> batch.forEach(edit -> edit.outcome().complete(id)));
            return change;
        } catch (RuntimeException | Error e) {
            if (batch.size() > 1
                    && e instanceof ProviderException refusal
                    && concernsAChange(refusal)
                    && !AwsErrors.isUncertain(refusal)) {
                List<Optional<String>> changes = parts(batch, refusal.getMessage()).stream()
                        .map(this::send)
                        .toList();
                return changes.stream().flatMap(Optional::stream).findFirst();
            }
            batch.forEach(edit -> edit.outcome().completeExceptionally(e));
            return Optional.empty();
        }
    }

    /** The changes are chosen at each try, since a run may be cancelled while its request is being throttled. */
    private Optional<ChangeInfo> request(Route53Client client, List<Edit> batch) {
        List<Change> changes = batch.stream()
                .filter(edit -> !edit.outcome().isDone())
                .flatMap(edit -> edit.changes().stream())
                .toList();
        return changes.isEmpty()
                ? Optional.empty()
                : Optional.of(client.changeResourceRecordSets(request -> request.hostedZoneId(zone)
                                .changeBatch(
                                        all -> all.comment("Managed by Slipway").changes(changes)))
                        .changeInfo());
    }

    /** Those that the refusal names and the others, or failing that two halves. */
    private static List<List<Edit>> parts(List<Edit> batch, String refusal) {
        List<Edit> named =
                batch.stream().filter(edit -> edit.isNamedIn(refusal)).toList();
        return named.isEmpty() || named.size() == batch.size()
                ? List.of(batch.subList(0, batch.size() / 2), batch.subList(batch.size() / 2, batch.size()))
                : List.of(
                        batch.stream().filter(edit -> !edit.isNamedIn(refusal)).toList(), named);
    }
}
