package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.Names;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import dev.slipway.hcl.value.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Builds the call that clones a template, and refuses beforehand what could only fail once the clone exists. */
final class CloneRequest {
    private final Vcenter vcenter;
    private final Machine template;
    private final Attributes object;
    private final Call call;
    private final boolean linked;

    CloneRequest(Vcenter vcenter, Machine template, Attributes object, Call call) {
        this.vcenter = vcenter;
        this.template = template;
        this.object = object;
        this.call = call;
        this.linked = object.block("clone").orElseThrow().flag("linked_clone");
    }

    /** The clone stays off, and keeps the template's hardware. It carries only what it is found and finished by. */
    Xml build(String instanceUuid, Instant since) {
        check();
        Optional<Ref> snapshot = template.properties().refs("snapshot.currentSnapshot").stream()
                .filter(any -> linked)
                .findFirst();
        if (linked && snapshot.isEmpty() && !template.isTemplate()) {
            throw refusal(template.name() + " has no snapshot, which linked_clone needs.");
        }
        String sharing =
                snapshot.isPresent() ? "createNewChildDiskBacking" : linked ? "moveAllDiskBackingsAndAllowSharing" : "";
        Ref datastore = object.findString("datastore_id")
                .map(DatastorePath::ref)
                .orElseGet(() -> template.datastore(vcenter.inventory(), call));
        vcenter.inventory().name(datastore, call);
        Xml spec = Xml.of("spec")
                .add(Xml.of("location")
                        .add("datastore", datastore)
                        .addUnlessEmpty("diskMoveType", sharing)
                        .add("pool", Placement.pool(object))
                        .addUnlessEmpty("host", Placement.host(object))
                        .addAll(disks(datastore, sharing)))
                .add("template", false)
                .add(new Reconfiguration()
                        .set("instanceUuid", instanceUuid)
                        .option(Machine.UNFINISHED, Machine.unfinishedMark(instanceUuid, since))
                        .spec("config"))
                .add("powerOn", false);
        return Xml.method("CloneVM_Task", template.ref())
                .add("folder", vcenter.inventory().machineFolder(Placement.pool(object), object.string("folder"), call))
                .add("name", Names.escape(object.string("name")))
                .add(snapshot.map(base -> spec.add("snapshot", base)).orElse(spec));
    }

    private void check() {
        Settings.check(vcenter, object);
        object.blocks(Adapters.NAME).forEach(adapter -> Networks.backing(vcenter, adapter.string("network_id"), call));
        if (object.has("hardware_version") && object.number("hardware_version") < template.hardwareVersion()) {
            throw refusal("hardware_version cannot be below that of " + template.name() + ", which is "
                    + template.hardwareVersion() + ".");
        }
        if (Customization.spec(vcenter, object, 0, call).isPresent() && template.hasPendingCustomization()) {
            throw refusal(template.name() + " has a customisation pending, so its clones cannot be given another.");
        }
    }

    private List<Xml> disks(Ref datastore, String sharing) {
        if (!object.has(Disks.NAME)) {
            return List.of();
        }
        List<Disk> disks = Disk.managed(template, object);
        DiskPairing pairing = DiskPairing.ofClone(object.blocks(Disks.NAME), disks);
        if (!pairing.disksWithoutBlock().isEmpty()) {
            throw refusal(template.name() + " has " + disks.size() + " disks, and each needs a disk block.");
        }
        Disk.of(template).stream()
                .filter(disk -> !disks.contains(disk))
                .findFirst()
                .filter(disk -> disks.isEmpty())
                .ifPresent(disk -> {
                    throw refusal("The disk of " + template.name() + " is at " + disk.address() + ". Set "
                            + disk.bus().countArgument() + ", and the disk's controller_type.");
                });
        List<Xml> locators = new ArrayList<>();
        pairing.forEachPair((block, disk) -> {
            check(block, disk);
            Ref target =
                    block.findString("datastore_id").map(DatastorePath::ref).orElse(datastore);
            Xml locator = Xml.of("disk")
                    .add("diskId", disk.key())
                    .add("datastore", target)
                    .addUnlessEmpty("diskMoveType", sharing);
            locators.add(
                    linked
                            ? locator
                            : locator.add(Disk.backing(
                                    "diskBackingInfo", DatastorePath.in(vcenter, target, "", call), target, block)));
        });
        return locators;
    }

    private void check(Attributes block, Disk disk) {
        String subject = "The disk " + Text.quote(block.string("label"));
        if (block.flag("attach")) {
            throw refusal(subject + " cannot be attached at " + disk.address() + ", where " + template.name()
                    + " has a disk.");
        }
        if (linked
                && (block.number("size") != disk.size()
                        || block.flag("thin_provisioned") != disk.isThin()
                        || block.flag("eagerly_scrub") != disk.isScrubbed())) {
            throw refusal(subject + " of a linked clone must be as in " + template.name() + ": size = " + disk.size()
                    + ", thin_provisioned = " + disk.isThin() + ", eagerly_scrub = " + disk.isScrubbed() + ".");
        }
        if (block.number("size") < disk.size()) {
            throw refusal(subject + " must have at least the " + disk.size() + " GiB that it has in " + template.name()
                    + ".");
        }
    }

    private static ProviderException refusal(String message) {
        return new ProviderException("cannot_clone", message);
    }
}
