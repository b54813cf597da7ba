package dev.slipway.executor.vsphere.lookup;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.vcenter.Kind;
import dev.slipway.executor.vsphere.vcenter.Vcenter;

/** The data source {@code vsphere_compute_cluster}. */
public final class ComputeClusterData implements CloudDataSource<Vcenter> {
    @Override
    public void read(Vcenter vcenter, Attributes object, Call call) {
        Ref cluster =
                vcenter.inventory().find(Kind.CLUSTER, object.string("name"), object.string("datacenter_id"), call);
        object.set("id", cluster.id())
                .set(
                        "resource_pool_id",
                        vcenter.collector().get(cluster, call, "resourcePool").text("resourcePool"));
    }
}
