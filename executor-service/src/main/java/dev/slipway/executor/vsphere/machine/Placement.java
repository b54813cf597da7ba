package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.Names;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Where a machine is: its folder, pool, host and datastores. */
final class Placement {
    private Placement() {}

    static Ref pool(Attributes object) {
        return new Ref("ResourcePool", object.string("resource_pool_id"));
    }

    static Ref host(Attributes object) {
        return new Ref("HostSystem", object.string("host_system_id"));
    }

    static void read(Vcenter vcenter, Machine machine, Attributes object, Call call) {
        object.set("resource_pool_id", machine.properties().text("resourcePool"))
                .set("host_system_id", machine.properties().text("runtime.host"))
                .set(
                        "datastore_id",
                        machine.datastore(vcenter.inventory(), call).id())
                .set("vmx_path", machine.vmx().path());
        // A machine in a vApp has no folder.
        machine.properties()
                .find("parent")
                .flatMap(parent -> vcenter.inventory().machineFolderPath(parent.ref(), call))
                .filter(path -> !Names.same(path, String.join("/", Names.segments(object.string("folder")))))
                .ifPresent(path -> object.set("folder", path));
    }

    static void change(Handle handle, Attributes prior, Attributes object) {
        Handle migration = handle.within(
                Duration.ofMinutes(object.findNumber("migrate_wait_timeout").orElse(30L)));
        migration.change(machine -> migrate(migration, machine, prior, object));
        if (object.differs(prior, "folder")) {
            Ref folder =
                    handle.vcenter().inventory().machineFolder(pool(object), object.string("folder"), handle.call());
            handle.change(machine -> {
                if (!machine.properties().ref("parent").equals(folder)) {
                    handle.run("move", Xml.method("MoveIntoFolder_Task", folder).add("list", handle.ref()));
                }
            });
        }
    }

    /** Only a planned change moves it: DRS may have moved it since the plan, and is not to be undone. */
    private static void migrate(Handle handle, Machine machine, Attributes prior, Attributes object) {
        Predicate<String> planned = name -> object.has(name) && object.differs(prior, name);
        Ref current = machine.datastore(handle.vcenter().inventory(), handle.call());
        Ref datastore = planned.test("datastore_id") ? DatastorePath.ref(object.string("datastore_id")) : current;
        Set<String> earlier =
                prior.blocks(Disks.NAME).stream().map(Placement::whereabouts).collect(Collectors.toSet());
        Map<Long, Ref> targets = new HashMap<>();
        new DiskPairing(object.blocks(Disks.NAME), Disk.of(machine))
                .byIdentity()
                .forEachPair((block, disk) -> {
                    if (block.has("datastore_id")
                            && !earlier.contains(whereabouts(block))
                            && !disk.datastore().id().equals(block.string("datastore_id"))) {
                        targets.put(disk.key(), DatastorePath.ref(block.string("datastore_id")));
                    }
                });
        boolean storage = !datastore.equals(current) || !targets.isEmpty();
        boolean toPool = planned.test("resource_pool_id")
                && !machine.properties().ref("resourcePool").equals(pool(object));
        boolean toHost = planned.test("host_system_id")
                && !machine.properties().ref("runtime.host").equals(host(object));
        if (!storage && !toPool && !toHost) {
            return;
        }
        Xml spec = (storage ? Xml.of("spec").add("datastore", datastore) : Xml.of("spec")).add("pool", pool(object));
        if (toPool || toHost) {
            spec = spec.addUnlessEmpty("host", host(object));
        }
        if (storage) {
            // A disk that is not listed would follow the machine.
            spec = spec.addAll(Disk.of(machine).stream()
                    .map(disk -> Xml.of("disk")
                            .add("diskId", disk.key())
                            .add("datastore", targets.getOrDefault(disk.key(), disk.datastore())))
                    .toList());
        }
        handle.run("migrate", handle.method("RelocateVM_Task").add(spec));
    }

    private static String whereabouts(Attributes disk) {
        return disk.string("label") + " " + disk.string("datastore_id");
    }
}
