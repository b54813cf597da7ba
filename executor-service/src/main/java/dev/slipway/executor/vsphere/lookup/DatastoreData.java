package dev.slipway.executor.vsphere.lookup;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.Kind;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import java.util.Map;

/** The data source {@code vsphere_datastore}. */
public final class DatastoreData implements CloudDataSource<Vcenter> {
    @Override
    public void read(Vcenter vcenter, Attributes object, Call call) {
        Ref datastore =
                vcenter.inventory().find(Kind.DATASTORE, object.string("name"), object.string("datacenter_id"), call);
        Xml summary = vcenter.collector().get(datastore, call, "summary").child("summary");
        object.set("id", datastore.id())
                .setEntries("stats", Map.of("capacity", summary.text("capacity"), "free", summary.text("freeSpace")));
    }
}
