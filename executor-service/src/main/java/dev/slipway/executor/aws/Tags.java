package dev.slipway.executor.aws;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Tag;

/** Writes and reads the tags of EC2's objects. AWS's own tags, the intent and the ignored ones stay out of sight. */
public final class Tags {
    private static final Duration CONSISTENCY = Duration.ofMinutes(2);

    private final AwsSession session;
    private final TagRules rules;
    private final Batcher<String, String> unmarking = new Batcher<>(200, Duration.ofMillis(100), this::deleteIntents);

    Tags(AwsSession session, TagRules rules) {
        this.session = session;
        this.rules = rules;
    }

    public static List<Tag> of(Map<String, String> tags) {
        return tags.entrySet().stream()
                .map(tag ->
                        Tag.builder().key(tag.getKey()).value(tag.getValue()).build())
                .toList();
    }

    public static Filter intentFilter(Intent intent) {
        return Filter.builder().name("tag:" + Intent.TAG).values(intent.token()).build();
    }

    /** Whether an object with these tags was made by this intent. */
    public static boolean carry(List<Tag> tags, Intent intent) {
        return tags.stream()
                .anyMatch(tag -> Intent.TAG.equals(tag.key()) && intent.token().equals(tag.value()));
    }

    /** The object's {@code tags}, the default ones and the intent. */
    public List<Tag> forLaunch(Attributes object, Intent intent) {
        Map<String, String> tags = withDefaults(object.entries("tags"));
        tags.put(Intent.TAG, intent.token());
        return of(tags);
    }

    /** Takes the intent's tag off an object, in one request with the others that are new. */
    public void removeIntent(String id, Call call) {
        unmarking.get(id, call);
    }

    private Map<String, String> deleteIntents(List<String> ids, Call call) {
        Tag intent = Tag.builder().key(Intent.TAG).build();
        session.ec2(
                call,
                client -> client.deleteTags(request -> request.resources(ids).tags(intent)));
        return Map.of();
    }

    public Map<String, String> withDefaults(Map<String, String> tags) {
        return rules.withDefaults(tags);
    }

    public Map<String, String> visible(List<Tag> tags) {
        Map<String, String> all = new TreeMap<>();
        tags.forEach(tag -> all.put(tag.key(), requireNonNullElse(tag.value(), "")));
        return rules.visible(all);
    }

    /** Sets {@code tags} and {@code tags_all}. A default tag is in {@code tags} only if it was there, or has drifted. */
    public void read(Attributes object, List<Tag> tags) {
        Map<String, String> before = object.entries("tags");
        Map<String, String> all = visible(tags);
        Map<String, String> own = new TreeMap<>(all);
        own.entrySet()
                .removeIf(tag -> !before.containsKey(tag.getKey())
                        && tag.getValue().equals(rules.defaults().get(tag.getKey())));
        before.forEach((key, value) -> {
            if (rules.hides(key)) {
                own.put(key, value);
            }
        });
        object.setEntries("tags", own).setEntries("tags_all", all);
    }

    /** Takes the objects from one set of tags to another. Objects that are too new to be found are waited for. */
    public void update(List<String> ids, Map<String, String> before, Map<String, String> wanted, Call call) {
        List<Tag> removed = rules.visible(before).keySet().stream()
                .filter(key -> !wanted.containsKey(key))
                .map(key -> Tag.builder().key(key).build())
                .toList();
        Map<String, String> changed = new TreeMap<>(wanted);
        changed.entrySet().removeAll(before.entrySet());
        if (!ids.isEmpty() && !removed.isEmpty()) {
            session.ec2(
                    call,
                    client ->
                            client.deleteTags(request -> request.resources(ids).tags(removed)));
        }
        if (!ids.isEmpty() && !changed.isEmpty()) {
            call.retry(
                    CONSISTENCY,
                    failure -> failure instanceof ProviderException known
                            && known.code().endsWith(".NotFound"),
                    () -> session.ec2(
                            call,
                            client -> client.createTags(
                                    request -> request.resources(ids).tags(of(changed)))));
        }
    }
}
