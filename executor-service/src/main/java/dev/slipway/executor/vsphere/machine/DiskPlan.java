package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.Bus;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.hcl.value.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans the disks of a machine that exists. A disk is known by its label, wherever its block stands. */
final class DiskPlan {
    private static final List<String> REPORTED = List.of("key", "device_address", "uuid", "path", "datastore_id");

    private DiskPlan() {}

    static void amend(Attributes prior, Attributes configured, Attributes planned) {
        boolean unfinished = prior.flag("reboot_required");
        if (unfinished && !configured.has(Disks.NAME)) {
            planned.setUnknown(Disks.NAME);
        }
        if (!planned.has(Disks.NAME)) {
            return;
        }
        List<Attributes> blocks = planned.blocks(Disks.NAME);
        List<Attributes> written = configured.blocks(Disks.NAME);
        List<Attributes> earlier = unfinished ? List.of() : prior.blocks(Disks.NAME);
        for (int i = 0; i < blocks.size(); i++) {
            Attributes block = blocks.get(i);
            Attributes arguments = written.isEmpty() ? planned.newBlock(Disks.NAME) : written.get(i);
            Optional<Attributes> before = earlier.stream()
                    .filter(old -> !old.differs(block, "label"))
                    .findFirst()
                    .or(() -> earlier.stream()
                            .filter(old -> isUnlabelled(old, prior, blocks) && !moves(old, block))
                            .findFirst());
            REPORTED.forEach(name ->
                    before.ifPresentOrElse(old -> block.set(name, old.get(name)), () -> block.setUnknown(name)));
            if (before.isEmpty() || planned.differs(prior, "datastore_id")) {
                block.set("datastore_id", planned.get("datastore_id"));
            }
            Stream.of("datastore_id", "path")
                    .filter(name -> MachinePlan.isSet(arguments, name))
                    .forEach(name -> block.set(name, arguments.get(name)));
            before.ifPresent(old -> amend(old, block));
        }
        planned.setBlocks(Disks.NAME, blocks);
    }

    /** Whether its label is one that a read made up, and that no block has, so the block in its place can name it. */
    private static boolean isUnlabelled(Attributes old, Attributes prior, List<Attributes> blocks) {
        return (prior.flag("imported") || old.string("label").startsWith(Disks.ORPHAN))
                && blocks.stream().allMatch(block -> block.differs(old, "label"));
    }

    private static boolean moves(Attributes old, Attributes block) {
        return Bus.of(old) != Bus.of(block) || old.differs(block, "unit_number");
    }

    private static void amend(Attributes old, Attributes block) {
        String subject = "The disk " + Text.quote(old.string("label"));
        if (block.flag("attach")) {
            if (Stream.of("datastore_id", "path").anyMatch(name -> block.isKnown(name) && block.differs(old, name))) {
                throw new ProviderException(
                        "disk_fixed",
                        subject + " is another file. To attach this one in its place, give the block a new label.");
            }
        } else {
            if (block.has("size") && block.number("size") < old.number("size")) {
                throw new ProviderException(
                        "disk_fixed",
                        subject + " has " + old.number("size") + " GiB, and cannot shrink to " + block.number("size")
                                + ".");
            }
            for (String name : List.of("thin_provisioned", "eagerly_scrub")) {
                if (block.has(name) && !old.flag("attach") && block.flag(name) != old.flag(name)) {
                    throw new ProviderException(
                            "disk_fixed",
                            subject + " has " + name + " = " + old.flag(name)
                                    + ", which cannot change. Set it so, or replace the machine.");
                }
            }
            if (block.differs(old, "datastore_id")) {
                block.setUnknown("path");
            }
        }
        if (moves(old, block)) {
            block.setUnknown("key").setUnknown("device_address");
        }
    }
}
