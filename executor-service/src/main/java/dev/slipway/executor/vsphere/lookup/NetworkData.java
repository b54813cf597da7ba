package dev.slipway.executor.vsphere.lookup;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.vcenter.Collector;
import dev.slipway.executor.vsphere.vcenter.Inventory;
import dev.slipway.executor.vsphere.vcenter.Kind;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The data source {@code vsphere_network}. */
public final class NetworkData implements CloudDataSource<Vcenter> {
    private static final String SWITCH = "config.distributedVirtualSwitch";

    @Override
    public void read(Vcenter vcenter, Attributes object, Call call) {
        Instant end = Instant.now().plusSeconds(object.number("retry_timeout"));
        List<Inventory.Entry> found = search(vcenter, object, call);
        while (found.isEmpty() && Instant.now().isBefore(end)) {
            call.pause(
                    Duration.ofMillis(object.number("retry_interval")),
                    () -> "the network " + object.string("name") + " to appear");
            found = search(vcenter, object, call);
        }
        Ref network = Inventory.only(Kind.NETWORK, object.string("name"), found);
        object.set("id", network.id()).set("type", network.type());
    }

    private static List<Inventory.Entry> search(Vcenter vcenter, Attributes object, Call call) {
        Optional<String> type = object.block("filter").flatMap(filter -> filter.findString("network_type"));
        Optional<String> switchUuid = object.findString("distributed_virtual_switch_uuid");
        return vcenter
                .inventory()
                .search(Kind.NETWORK, object.string("name"), object.string("datacenter_id"), call)
                .stream()
                .filter(network -> type.map(network.ref().type()::equals).orElse(true))
                .filter(network -> switchUuid
                        .map(uuid -> isOnSwitch(vcenter.collector(), network.ref(), uuid, call))
                        .orElse(true))
                .toList();
    }

    private static boolean isOnSwitch(Collector collector, Ref network, String uuid, Call call) {
        return network.type().equals("DistributedVirtualPortgroup")
                && collector.get(network, call, SWITCH).refs(SWITCH).stream()
                        .anyMatch(owner ->
                                collector.get(owner, call, "uuid").text("uuid").equals(uuid));
    }
}
