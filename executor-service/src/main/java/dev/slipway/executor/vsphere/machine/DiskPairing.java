package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.Bus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Says which disk each {@code disk} block stands for. No disk is given to two blocks. */
final class DiskPairing {
    private final List<Attributes> blocks;
    private final List<Disk> unpaired;
    private final Map<Integer, Disk> paired = new HashMap<>();

    DiskPairing(List<Attributes> blocks, List<Disk> disks) {
        this.blocks = blocks;
        this.unpaired = new ArrayList<>(disks);
    }

    /** For blocks that have been read or planned. One that has no disk of its own yet takes the one in its place. */
    static DiskPairing of(List<Attributes> blocks, List<Disk> disks) {
        return new DiskPairing(blocks, disks).byIdentity().by((disk, block) -> !block.has("uuid") && disk.isAt(block));
    }

    /** For the disks of a template, or of its new clone. Those that are in no block's place are dealt out in order. */
    static DiskPairing ofClone(List<Attributes> blocks, List<Disk> disks) {
        return new DiskPairing(blocks, disks).by(Disk::isAt).by((disk, block) -> !block.flag("attach"));
    }

    /** Copies of one file share a UUID, so a disk that is still in its place goes first. */
    DiskPairing byIdentity() {
        return by((disk, block) -> disk.is(block) && disk.isAt(block)).by(Disk::is);
    }

    DiskPairing by(BiPredicate<Disk, Attributes> test) {
        IntStream.range(0, blocks.size())
                .filter(index -> !paired.containsKey(index))
                .boxed()
                .sorted(Comparator.comparing((Integer index) -> Bus.of(blocks.get(index)))
                        .thenComparingLong(index -> blocks.get(index).number("unit_number")))
                .forEach(index -> unpaired.stream()
                        .filter(disk -> test.test(disk, blocks.get(index)))
                        .findFirst()
                        .ifPresent(disk -> {
                            unpaired.remove(disk);
                            paired.put(index, disk);
                        }));
        return this;
    }

    void forEachPair(BiConsumer<Attributes, Disk> action) {
        new TreeMap<>(paired).forEach((index, disk) -> action.accept(blocks.get(index), disk));
    }

    List<Attributes> blocksWithoutDisk() {
        return IntStream.range(0, blocks.size())
                .filter(index -> !paired.containsKey(index))
                .mapToObj(blocks::get)
                .toList();
    }

    List<Disk> disksWithoutBlock() {
        return List.copyOf(unpaired);
    }
}
