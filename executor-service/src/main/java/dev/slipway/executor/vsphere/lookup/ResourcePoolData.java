package dev.slipway.executor.vsphere.lookup;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.vcenter.Kind;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import dev.slipway.hcl.value.Text;

/** The data source {@code vsphere_resource_pool}. */
public final class ResourcePoolData implements CloudDataSource<Vcenter> {
    @Override
    public void read(Vcenter vcenter, Attributes object, Call call) {
        String name = object.string("name");
        Ref pool = object.findString("parent_resource_pool_id")
                .map(parent -> vcenter.inventory()
                        .child(new Ref("ResourcePool", parent), name, call)
                        .filter(Kind.RESOURCE_POOL::includes)
                        .orElseThrow(() -> new ProviderException(
                                "not_found",
                                "The resource pool " + parent + " holds no pool " + Text.quote(name) + ".")))
                .orElseGet(
                        () -> vcenter.inventory().find(Kind.RESOURCE_POOL, name, object.string("datacenter_id"), call));
        object.set("id", pool.id());
    }
}
