package dev.slipway.executor.vsphere.machine;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.Collector;
import dev.slipway.executor.vsphere.vcenter.Names;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import java.util.List;
import java.util.function.Predicate;

/** Goes between a network's id and the backing by which an adapter is joined to it. */
final class Networks {
    private static final String PORT_GROUP = "DistributedVirtualPortgroup";
    private static final String OPAQUE = "OpaqueNetwork";
    private static final String SWITCH = "config.distributedVirtualSwitch";

    private Networks() {}

    static Xml backing(Vcenter vcenter, String id, Call call) {
        Collector collector = vcenter.collector();
        // A reference needs a type, and only the form of vCenter's ids gives it.
        if (id.startsWith("dvportgroup-")) {
            Xml group = collector.get(new Ref(PORT_GROUP, id), call, "key", SWITCH);
            if (!group.has(SWITCH)) {
                throw new ProviderException(
                        "not_found",
                        "This user cannot see the distributed switch of " + id
                                + ". It takes the privilege System.Read there.");
            }
            return Xml.typed("backing", "VirtualEthernetCardDistributedVirtualPortBackingInfo")
                    .add(Xml.of("port")
                            .add(
                                    "switchUuid",
                                    collector
                                            .get(group.ref(SWITCH), call, "uuid")
                                            .text("uuid"))
                            .add("portgroupKey", group.text("key")));
        }
        if (id.startsWith("network-o")) {
            Xml summary = collector.get(new Ref(OPAQUE, id), call, "summary").child("summary");
            return Xml.typed("backing", "VirtualEthernetCardOpaqueNetworkBackingInfo")
                    .add("opaqueNetworkId", summary.text("opaqueNetworkId"))
                    .add("opaqueNetworkType", summary.text("opaqueNetworkType"));
        }
        Ref network = new Ref("Network", id);
        return Xml.typed("backing", "VirtualEthernetCardNetworkBackingInfo")
                .add(
                        "deviceName",
                        Names.unescape(collector.get(network, call, "name").text("name")))
                .add("network", network);
    }

    /** Empty if the network is gone. */
    static String id(Vcenter vcenter, Machine machine, Xml backing, Call call) {
        List<Ref> joined = machine.properties().refs("network");
        if (backing.has("port")) {
            // The key is the group's id, unless its switch was imported from another vCenter.
            String key = backing.text("port.portgroupKey");
            return joined.contains(new Ref(PORT_GROUP, key))
                    ? key
                    : among(
                            joined,
                            PORT_GROUP,
                            group -> vcenter.collector()
                                    .get(group, call, "key")
                                    .text("key")
                                    .equals(key));
        }
        if (backing.has("opaqueNetworkId")) {
            Predicate<Ref> isIt = network -> vcenter.collector()
                    .get(network, call, "summary")
                    .text("summary.opaqueNetworkId")
                    .equals(backing.text("opaqueNetworkId"));
            return among(joined, OPAQUE, isIt);
        }
        return backing.text("network");
    }

    private static String among(List<Ref> networks, String type, Predicate<Ref> test) {
        return networks.stream()
                .filter(network -> network.type().equals(type))
                .filter(test)
                .map(Ref::id)
                .findFirst()
                .orElse("");
    }
}
