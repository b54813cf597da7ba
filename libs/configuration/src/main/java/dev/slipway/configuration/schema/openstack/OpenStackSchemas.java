package dev.slipway.configuration.schema.openstack;

import dev.slipway.configuration.schema.ProviderSchema;
import java.util.Map;

/** The OpenStack provider's block, resource types and data sources. */
public final class OpenStackSchemas {
    public static final String INSTANCE = "openstack_compute_instance_v2";
    public static final String FLOATING_IP = "openstack_networking_floatingip_v2";
    public static final String ASSOCIATION = "openstack_networking_floatingip_associate_v2";

    public static final ProviderSchema ALL = new ProviderSchema(
            ProviderBlock.schema(),
            Map.of(
                    INSTANCE,
                    InstanceSchema.schema(),
                    "openstack_compute_keypair_v2",
                    KeyPairSchema.schema(),
                    "openstack_compute_servergroup_v2",
                    ServerGroupSchema.schema(),
                    "openstack_compute_secgroup_v2",
                    ComputeSecurityGroupSchema.schema(),
                    "openstack_networking_secgroup_v2",
                    SecurityGroupSchema.schema(),
                    "openstack_networking_secgroup_rule_v2",
                    SecurityGroupRuleSchema.schema(),
                    FLOATING_IP,
                    FloatingIpSchema.schema(),
                    ASSOCIATION,
                    AssociationSchema.schema()),
            Map.of(
                    "openstack_images_image_v2", ImageSchema.schema(),
                    "openstack_compute_flavor_v2", FlavorSchema.schema(),
                    "openstack_networking_network_v2", NetworkSchema.schema()));

    private OpenStackSchemas() {}
}
