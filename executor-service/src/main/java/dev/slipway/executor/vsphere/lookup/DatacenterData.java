package dev.slipway.executor.vsphere.lookup;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.vcenter.Inventory;
import dev.slipway.executor.vsphere.vcenter.Kind;
import dev.slipway.executor.vsphere.vcenter.Names;
import dev.slipway.executor.vsphere.vcenter.Vcenter;

/** The data source {@code vsphere_datacenter}. */
public final class DatacenterData implements CloudDataSource<Vcenter> {
    @Override
    public void read(Vcenter vcenter, Attributes object, Call call) {
        Inventory inventory = vcenter.inventory();
        Ref datacenter = object.has("name")
                ? inventory.find(Kind.DATACENTER, object.string("name"), "", call)
                : inventory.datacenter("", call);
        object.set("id", datacenter.id())
                .setStrings(
                        "virtual_machines",
                        inventory.list(Kind.MACHINE, datacenter.id(), call).stream()
                                .map(machine -> Names.unescape(machine.name()))
                                .toList());
    }
}
