package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the built-in types ask of their arguments beyond a schema. Validation and the executor both check it. */
public final class ArgumentRules {
    private static final List<String> CONTENTS = List.of("content", "sensitive_content", "content_base64", "source");
    private static final Pattern PERMISSION = Pattern.compile("0?[0-7]{3}");

    /** One mistake. It has no {@code argument} if it is the whole block's. */
    public record Violation(@Nullable String argument, String summary, String detail) {}

    private ArgumentRules() {}

    /** Takes an object of the schema's type. An unknown argument breaks no rule. */
    public static List<Violation> check(ResourceSchema schema, Value configuration) {
        List<Violation> violations = new ArrayList<>(check(schema.block(), configuration));
        if (schema.isLocal() && !schema.plugin()) {
            checkFilename(configuration, violations);
        }
        if (schema.equals(BuiltInSchemas.LOCAL_FILE) || schema.equals(BuiltInSchemas.LOCAL_SENSITIVE_FILE)) {
            checkContent(schema, configuration, violations);
            checkPermission(configuration, "file_permission", violations);
            checkPermission(configuration, "directory_permission", violations);
        }
        return violations;
    }

    /** The checks that a block's own schema names. A mistake in a nested block is laid at that block's type. */
    public static List<Violation> check(BlockSchema schema, Value block) {
        if (!block.isKnown() || block.isNull()) {
            return List.of();
        }
        List<Violation> violations = new ArrayList<>();
        schema.attributes()
                .forEach((name, attribute) -> known(block, name)
                        .filter(Value::isWhollyKnown)
                        .ifPresent(value -> attribute
                                .traits()
                                .fault()
                                .apply(value)
                                .ifPresent(rule -> violations.add(new Violation(
                                        name, "Invalid " + name, name + " " + rule + ", but it is " + value + ".")))));
        schema.blocks()
                .forEach((type, nested) -> known(block, type).stream()
                        .flatMap(all -> switch (nested.nesting()) {
                            case SINGLE -> Stream.of(all);
                            case LIST, SET ->
                                all.elements().stream().map(one -> one.markSensitiveIf(all.isSensitive()));
                            case MAP ->
                                all.attributes().values().stream().map(one -> one.markSensitiveIf(all.isSensitive()));
                        })
                        .flatMap(inner -> check(nested.block(), inner).stream())
                        .forEach(found -> violations.add(
                                new Violation(type, found.summary(), "In " + type + ": " + found.detail()))));
        if (violations.isEmpty() && !schema.rules().isEmpty()) {
            Attributes attributes = new Attributes(schema.type(), block);
            schema.rules().forEach(rule -> rule.check(attributes).ifPresent(violations::add));
        }
        return violations;
    }

    /** Decodes as Go does, which skips line breaks and insists on padding. */
    public static Optional<byte[]> decodeBase64(String text) {
        String joined = text.replace("\n", "").replace("\r", "");
        try {
            return joined.length() % 4 == 0 ? Optional.of(Base64.getDecoder().decode(joined)) : Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static void checkFilename(Value configuration, List<Violation> violations) {
        if (isUnset(configuration, "filename")
                || known(configuration, "filename")
                        .filter(name -> name.asString().isEmpty())
                        .isPresent()) {
            violations.add(new Violation("filename", "Invalid filename", "The filename must not be null or empty."));
        }
    }

    private static void checkContent(ResourceSchema schema, Value configuration, List<Violation> violations) {
        List<String> names =
                CONTENTS.stream().filter(schema.attributes()::containsKey).toList();
        List<String> set = names.stream()
                .filter(name -> known(configuration, name).isPresent())
                .toList();
        String rule = "Set exactly one of " + String.join(", ", names) + ".";
        if (set.size() > 1) {
            violations.add(new Violation(
                    set.getLast(),
                    "Conflicting arguments",
                    rule + " This block sets " + String.join(" and ", set) + "."));
        } else if (names.stream().allMatch(name -> isUnset(configuration, name))) {
            violations.add(new Violation(null, "Missing argument", rule));
        }
        if (known(configuration, "content_base64")
                .filter(text -> decodeBase64(text.asString()).isEmpty())
                .isPresent()) {
            violations.add(new Violation(
                    "content_base64", "Invalid Base64", "content_base64 must be standard Base64, with padding."));
        }
    }

    private static void checkPermission(Value configuration, String name, List<Violation> violations) {
        known(configuration, name)
                .filter(mode -> !PERMISSION.matcher(mode.asString()).matches())
                .ifPresent(mode -> violations.add(new Violation(
                        name,
                        "Invalid permission",
                        name + " must be three or four octal digits, up to \"0777\", but it is " + mode + ".")));
    }

    private static boolean isUnset(Value configuration, String name) {
        return configuration.attribute(name).map(Value::isNull).orElse(true);
    }

    private static Optional<Value> known(Value configuration, String name) {
        return configuration.attribute(name).filter(value -> value.isKnown() && !value.isNull());
    }
}
