package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code openstack_compute_servergroup_v2}. */
final class ServerGroupSchema {
    private static final Set<Value> POLICIES = Stream.of(
                    "affinity", "anti-affinity", "soft-affinity", "soft-anti-affinity")
            .map(Value::of)
            .collect(Collectors.toSet());

    private ServerGroupSchema() {}

    static ResourceSchema schema() {
        BlockSchema rules = new BlockBuilder()
                .attribute(
                        "max_server_per_host",
                        optionalOf(Type.NUMBER).replacing().between(1, Integer.MAX_VALUE),
                        "How many members may share a host.")
                .build();
        return Regional.of(Regional.block("The group's id.")
                .attribute("name", requiredOf(Type.STRING).replacing(), "The group's name.")
                .attribute(
                        "policies",
                        requiredOf(Regional.STRING_LIST)
                                .replacing()
                                .checked(
                                        value -> value.elements().size() == 1
                                                && POLICIES.containsAll(
                                                        value.unmarkDeep().elements()),
                                        "must hold one of \"affinity\", \"anti-affinity\", \"soft-affinity\" and \"soft-anti-affinity\""),
                        "One of `affinity`, `anti-affinity`, `soft-affinity` and `soft-anti-affinity`.")
                .attribute("members", computedOf(Regional.STRING_LIST), "The ids of its servers.")
                .block(
                        "rules",
                        NestedSchema.atMostOne(rules)
                                .whenAbsent(NestedSchema.Absence.COMPUTED)
                                .replacing(),
                        "A limit for `anti-affinity`.")
                .rule(Regional.rule(
                        group ->
                                !group.has("rules") || group.strings("policies").contains("anti-affinity"),
                        "Only the policy \"anti-affinity\" takes rules.",
                        "rules",
                        "policies"))
                .unsupported("value_specs"));
    }
}
