package dev.slipway.executor.vsphere.vcenter;

import dev.slipway.executor.vsphere.soap.Ref;

/** What the inventory can be searched for. */
public enum Kind {
    DATACENTER("datacenter", "", "Datacenter"),
    CLUSTER("cluster", "hostFolder", "ClusterComputeResource"),
    RESOURCE_POOL("resource pool", "hostFolder", "ResourcePool"),
    DATASTORE("datastore", "datastoreFolder", "Datastore"),
    NETWORK("network", "networkFolder", "Network|DistributedVirtualPortgroup|OpaqueNetwork"),
    MACHINE("virtual machine", "vmFolder", "VirtualMachine");

    final String noun;
    /** The property of a datacenter that names their folder. */
    final String folder;

    private final String types;

    Kind(String noun, String folder, String types) {
        this.noun = noun;
        this.folder = folder;
        this.types = types;
    }

    public boolean includes(Ref object) {
        return object.type().matches(types);
    }
}
