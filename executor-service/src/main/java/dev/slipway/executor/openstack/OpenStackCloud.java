package dev.slipway.executor.openstack;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.configuration.schema.openstack.OpenStackSchemas;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Cloud;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.openstack.access.OpenStackSession;
import dev.slipway.executor.openstack.compute.FlavorSource;
import dev.slipway.executor.openstack.compute.InstanceType;
import dev.slipway.executor.openstack.compute.KeyPairType;
import dev.slipway.executor.openstack.compute.ServerGroupType;
import dev.slipway.executor.openstack.images.ImageSource;
import dev.slipway.executor.openstack.networking.AssociationType;
import dev.slipway.executor.openstack.networking.ComputeSecurityGroupType;
import dev.slipway.executor.openstack.networking.FloatingIpType;
import dev.slipway.executor.openstack.networking.NetworkSource;
import dev.slipway.executor.openstack.networking.SecurityGroupRuleType;
import dev.slipway.executor.openstack.networking.SecurityGroupType;
import dev.slipway.executor.workplace.Surroundings;
import java.util.Map;

/** Servers, their keys, groups and addresses, on any OpenStack cloud. */
public final class OpenStackCloud implements Cloud<OpenStackSession> {
    @Override
    public BuiltInProvider provider() {
        return BuiltInProvider.OPENSTACK;
    }

    @Override
    public OpenStackSession open(Attributes arguments, Surroundings surroundings, Call call) throws FailureException {
        return new OpenStackSession(arguments, surroundings, call);
    }

    @Override
    public Map<String, CloudType<OpenStackSession>> types() {
        return Map.of(
                OpenStackSchemas.INSTANCE,
                new InstanceType(),
                "openstack_compute_keypair_v2",
                new KeyPairType(),
                "openstack_compute_servergroup_v2",
                new ServerGroupType(),
                "openstack_compute_secgroup_v2",
                new ComputeSecurityGroupType(),
                "openstack_networking_secgroup_v2",
                new SecurityGroupType(),
                "openstack_networking_secgroup_rule_v2",
                new SecurityGroupRuleType(),
                OpenStackSchemas.FLOATING_IP,
                new FloatingIpType(),
                OpenStackSchemas.ASSOCIATION,
                new AssociationType());
    }

    @Override
    public Map<String, CloudDataSource<OpenStackSession>> dataSources() {
        return Map.of(
                "openstack_images_image_v2", new ImageSource(),
                "openstack_compute_flavor_v2", new FlavorSource(),
                "openstack_networking_network_v2", new NetworkSource());
    }
}
