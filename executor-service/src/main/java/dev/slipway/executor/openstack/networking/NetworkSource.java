package dev.slipway.executor.openstack.networking;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.openstack.Prefixes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.openstack.access.Matches;
import dev.slipway.executor.openstack.access.OpenStackSession;
import dev.slipway.executor.openstack.access.Route;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The data source {@code openstack_networking_network_v2}. */
public final class NetworkSource implements CloudDataSource<OpenStackSession> {
    private record Subnet(String networkId, String cidr) {}

    @Override
    public void read(OpenStackSession session, Attributes object, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        Route query = Neutron.NETWORKS.all().where("id", object.string("network_id"));
        for (String name : List.of("name", "description", "status", "tenant_id")) {
            query = query.where(name, object.string(name));
        }
        Optional<Set<String>> withSubnet = object.findString("matching_subnet_cidr")
                .map(cidr ->
                        neutron
                                .api
                                .list(Route.of("subnets").where("cidr", cidr), "subnets", Subnet.class, call)
                                .stream()
                                .filter(subnet -> Prefixes.same(subnet.cidr(), cidr))
                                .map(Subnet::networkId)
                                .collect(Collectors.toSet()));
        // These filters belong to extensions that a cloud may lack.
        List<Network> found = neutron.list(Neutron.NETWORKS, query, call).stream()
                .filter(network ->
                        withSubnet.map(ids -> ids.contains(network.id())).orElse(true))
                .filter(network -> object.findFlag("external").orElse(network.external()) == network.external())
                .filter(network -> object.findFlag("transparent_vlan").orElse(network.vlanTransparent())
                        == network.vlanTransparent())
                .filter(network -> object.findNumber("mtu").orElse(network.mtu()) == network.mtu())
                .filter(network -> network.tags().containsAll(object.strings("tags")))
                .toList();
        String wanted = "network"
                + object.findString("name")
                        .map(name -> " named \"" + name + "\"")
                        .orElse("") + " that fits these arguments";
        Network network = Matches.only(found, wanted, one -> one.name() + " (" + one.id() + ")", "Narrow the search.");
        object.set("id", network.id())
                .set("name", network.name())
                .set("description", network.description())
                .set("tenant_id", network.tenantId())
                .set("admin_state_up", String.valueOf(network.adminStateUp()))
                .set("shared", String.valueOf(network.shared()))
                .set("external", network.external())
                .set("transparent_vlan", network.vlanTransparent())
                .set("mtu", network.mtu())
                .set("dns_domain", network.dnsDomain())
                .setStrings("subnets", network.subnets())
                .setStrings("all_tags", network.tags())
                .setStrings("availability_zone_hints", network.availabilityZoneHints())
                .setBlocks(
                        "segments",
                        network.allSegments().stream()
                                .map(segment -> object.newBlock("segments")
                                        .set("physical_network", segment.physicalNetwork())
                                        .set("network_type", segment.networkType())
                                        .set("segmentation_id", segment.segmentationId()))
                                .toList());
    }
}
