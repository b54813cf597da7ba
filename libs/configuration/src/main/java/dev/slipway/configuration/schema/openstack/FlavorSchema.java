package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;

/** The data source {@code openstack_compute_flavor_v2}. */
final class FlavorSchema {
    private FlavorSchema() {}

    static ResourceSchema schema() {
        AttributeSchema amount = defaultedOf(Type.NUMBER).between(0, Integer.MAX_VALUE);
        AttributeSchema least = optionalOf(Type.NUMBER).between(0, Integer.MAX_VALUE);
        return Regional.of(Regional.block("The flavor's id.")
                .attribute("flavor_id", defaultedOf(Type.STRING), "Its id.")
                .attribute("name", defaultedOf(Type.STRING), "Its name.")
                .attribute("description", defaultedOf(Type.STRING), "Its description.")
                .attribute("vcpus", amount, "Its number of processors.")
                .attribute("ram", amount, "Its memory in MiB.")
                .attribute("min_ram", least, "The least memory in MiB.")
                .attribute("disk", amount, "Its root disk in GiB.")
                .attribute("min_disk", least, "The least root disk in GiB.")
                .attribute("swap", amount, "Its swap in MiB.")
                .attribute("rx_tx_factor", defaultedOf(Type.NUMBER), "Its share of the network's bandwidth.")
                .attribute("is_public", defaultedOf(Type.BOOL), "Whether every project may use it.")
                .attribute("extra_specs", computedOf(Regional.STRING_MAP), "Its extra specifications.")
                .atMostOneOf("flavor_id", "name"));
    }
}
