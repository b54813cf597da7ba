package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/** A provider's reference page, in Markdown. */
final class ReferencePage {
    private final StringBuilder text = new StringBuilder();

    static String of(BuiltInProvider provider) {
        ReferencePage page = new ReferencePage();
        String name = provider.localName();
        page.text.append("""
                # The `%s` provider: reference

                This page is generated from the provider's schema; see [testing.md](../testing.md#reference-pages). The
                [guide](%s.md) says how the provider behaves. A change to what is marked *replaces* takes a new object.
                """.formatted(name, name));
        page.section("provider \"" + name + "\"", provider.schema().arguments(), false);
        new TreeMap<>(provider.schema().resources())
                .forEach((type, schema) -> page.section(type, schema.block(), true));
        new TreeMap<>(provider.schema().dataSources())
                .forEach((type, schema) -> page.section("data \"" + type + "\"", schema.block(), false));
        return page.text.toString();
    }

    private void section(String title, BlockSchema schema, boolean managed) {
        text.append("\n## `").append(title).append("`\n\n| Name | Type | Use | Meaning |\n|---|---|---|---|\n");
        List<String> unsupported = new ArrayList<>();
        rows("", schema, managed, unsupported);
        if (!unsupported.isEmpty()) {
            text.append("\n[Left to the plugin](../plugins.md#built-in-or-plugin): `")
                    .append(String.join("`, `", unsupported))
                    .append("`.\n");
        }
    }

    private void rows(String prefix, BlockSchema schema, boolean managed, List<String> unsupported) {
        schema.unsupported().stream().sorted().forEach(name -> unsupported.add(prefix + name));
        schema.attributes().entrySet().stream()
                .sorted(Comparator.comparingInt(entry ->
                        entry.getValue().required() ? 0 : entry.getValue().optional() ? 1 : 2))
                .forEach(entry -> row(
                        prefix + entry.getKey(),
                        type(entry.getValue().type()),
                        use(entry.getValue()),
                        entry.getValue().traits(),
                        managed));
        schema.blocks().forEach((name, nested) -> {
            row(
                    prefix + name,
                    nested.maxItems() == 1 ? "block" : "blocks",
                    nested.minItems() > 0 ? "required" : "optional",
                    nested.traits(),
                    managed);
            rows(prefix + name + ".", nested.block(), managed, unsupported);
        });
    }

    private void row(String name, String type, String use, Traits traits, boolean managed) {
        if (traits.description().isBlank()) {
            throw new AssertionError(name + " has no description");
        }
        text.append("| `%s` | %s | %s%s | %s |\n"
                .formatted(
                        name,
                        type,
                        use,
                        managed && traits.replaces() ? ", *replaces*" : "",
                        traits.description().replace("|", "\\|")));
    }

    private static String use(AttributeSchema attribute) {
        Value fallback = attribute.traits().fallback();
        String use = attribute.required()
                ? "required"
                : !attribute.optional() ? "read-only" : fallback == null ? "optional" : "default `" + fallback + "`";
        return attribute.sensitive() ? use + ", sensitive" : use;
    }

    private static String type(Type type) {
        return type instanceof Type.CollectionType many && many.element() instanceof Type.ObjectType object
                ? type.friendlyName() + "s with `"
                        + String.join("`, `", object.attributes().keySet()) + "`"
                : type.friendlyName();
    }
}
