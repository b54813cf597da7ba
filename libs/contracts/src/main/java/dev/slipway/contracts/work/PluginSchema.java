package dev.slipway.contracts.work;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.slipway.contracts.WireName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a plugin says of itself. Types are in Terraform's JSON notation.
 *
 * @param resources only those that were asked for, since a large provider's would take many megabytes
 * @param similar some types whose names are near those that were asked for and do not exist
 */
public record PluginSchema(
        String version,
        Block provider,
        Map<String, Kind> resources,
        Map<String, Kind> dataSources,
        Map<String, Function> functions,
        List<String> similar) {

    /** A resource type or a data source. */
    public record Kind(long version, Block block) {}

    public record Block(Map<String, Attribute> attributes, Map<String, NestedBlock> blocks) {}

    /** It has either a {@code type} or {@code nested} attributes. */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public record Attribute(
            @Nullable String type,
            @Nullable NestedAttributes nested,
            boolean required,
            boolean optional,
            boolean computed,
            boolean sensitive,
            boolean writeOnly) {}

    public record NestedAttributes(Nesting nesting, Map<String, Attribute> attributes) {}

    /** {@code maxItems} is 0 for no limit. */
    public record NestedBlock(Nesting nesting, Block block, int minItems, int maxItems) {}

    /** A group is a single block that is never null. */
    public enum Nesting implements WireName {
        SINGLE,
        GROUP,
        LIST,
        SET,
        MAP
    }

    public record Function(
            List<Parameter> parameters, @Nullable Parameter variadic, String returns) {}

    public record Parameter(String name, String type, boolean allowsNull) {}
}
