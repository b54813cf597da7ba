package dev.slipway.executor.aws.route53;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import software.amazon.awssdk.services.route53.model.Change;
import software.amazon.awssdk.services.route53.model.ChangeAction;
import software.amazon.awssdk.services.route53.model.ResourceRecord;
import software.amazon.awssdk.services.route53.model.ResourceRecordSet;

/**
 * The changes to one record, which take effect together.
 *
 * @param outcome the id of the request that carried them. Once it is complete in any way, they are not sent.
 */
record Edit(List<Change> changes, CompletableFuture<String> outcome) {
    /** How many values it counts for. */
    int values() {
        return sum(set -> Math.max(1, set.resourceRecords().size()));
    }

    /** How many characters it counts for. */
    int characters() {
        return sum(set -> set.resourceRecords().stream()
                .mapToInt(record -> record.value().length())
                .sum());
    }

    List<RecordKey> keys() {
        return changes.stream()
                .map(change -> RecordKey.of(change.resourceRecordSet()))
                .toList();
    }

    /** Whether a refusal quotes its name or one of its values. */
    boolean isNamedIn(String refusal) {
        return changes.stream()
                .map(Change::resourceRecordSet)
                .flatMap(set -> Stream.concat(
                        Stream.of(set.name()), set.resourceRecords().stream().map(ResourceRecord::value)))
                .anyMatch(text -> refusal.contains("'" + text + "'") || refusal.contains(" " + text));
    }

    private int sum(ToIntFunction<ResourceRecordSet> size) {
        return changes.stream()
                .mapToInt(change ->
                        size.applyAsInt(change.resourceRecordSet()) * (change.action() == ChangeAction.UPSERT ? 2 : 1))
                .sum();
    }
}
