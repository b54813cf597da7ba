package dev.slipway.executor.aws.security;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.aws.Tags;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Tag;

/** Creates the objects that have no client token. EC2 refuses a second of one name, so a creation can be repeated. */
final class UniqueNames {
    /** As many digits as Terraform adds, which is how it tells the prefix from the name. */
    private static final int SUFFIX = 26;

    private static final Pattern MADE_UP = Pattern.compile("(.*)\\p{XDigit}{" + SUFFIX + "}");
    /** How long a new object may stay out of EC2's lists. */
    private static final Duration CONSISTENCY = Duration.ofSeconds(15);

    record Found(String id, List<Tag> tags) {}

    private UniqueNames() {}

    /** A name that is made up follows from the token, so that every try asks for the same one. */
    static String name(Attributes object, String argument, Intent intent) {
        return object.findString(argument)
                .orElseGet(() -> object.findString(argument + "_prefix").orElse("terraform-")
                        + intent.token().repeat(2).substring(0, SUFFIX));
    }

    static void setName(Attributes object, String argument, String name) {
        Matcher madeUp = MADE_UP.matcher(name);
        object.set(argument, name).set(argument + "_prefix", madeUp.matches() ? madeUp.group(1) : "");
    }

    /** A filter for just these values, in which no character is a wildcard. */
    static Filter exactly(String name, List<String> values) {
        return Filter.builder()
                .name(name)
                .values(values.stream()
                        .map(value -> value.replaceAll("[*?\\\\]", "\\\\$0"))
                        .toList())
                .build();
    }

    /** Gives the new object's id. {@code namesakes} lists the objects that have its name. */
    static String create(Supplier<String> request, Supplier<List<Found>> namesakes, Intent intent, Call call) {
        try {
            return request.get();
        } catch (ProviderException refusal) {
            if (!refusal.code().endsWith(".Duplicate")) {
                throw refusal;
            }
            try {
                return find(namesakes, new Intent(intent.token(), intent.note(), Instant.now()), call)
                        .orElseThrow(() -> refusal);
            } catch (ProviderException failure) {
                throw failure.equals(refusal)
                        ? refusal
                        : ProviderException.uncertain(failure.code(), failure.getMessage());
            }
        }
    }

    static Optional<String> find(Supplier<List<Found>> namesakes, Intent intent, Call call) {
        return call
                .await(() -> "EC2 to list what was just created", () -> {
                    boolean late = Instant.now().isAfter(intent.storedAt().plus(CONSISTENCY));
                    List<Found> found = namesakes.get();
                    return late || !found.isEmpty() ? Optional.of(found) : Optional.<List<Found>>empty();
                })
                .stream()
                .filter(found -> Tags.carry(found.tags(), intent))
                .map(Found::id)
                .findFirst();
    }
}
