package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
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
        List<Violation> violations = new ArrayList<>();
        if (schema.isLocal()) {
            checkFilename(configuration, violations);
        }
        if (schema.equals(BuiltInSchemas.LOCAL_FILE) || schema.equals(BuiltInSchemas.LOCAL_SENSITIVE_FILE)) {
            checkContent(schema, configuration, violations);
            checkPermission(configuration, "file_permission", violations);
            checkPermission(configuration, "directory_permission", violations);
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
