package dev.slipway.executor.openstack.compute;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.access.Route;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The arguments of an imported instance that a refresh leaves alone. */
final class InstanceImport {
    private record Volume(String id, long size, String bootable, Map<String, String> volumeImageMetadata) {}

    private InstanceImport() {}

    static void read(Region region, Server server, Attributes object, Call call) {
        Map<String, String> metadata = new TreeMap<>(server.metadata());
        metadata.remove(Intent.TAG);
        object.set("name", server.name()).setEntries("metadata", metadata).setStrings("tags", server.tags());
        if (Boolean.parseBoolean(server.configDrive())) {
            object.set("config_drive", true);
        }
        object.setBlocks(
                "scheduler_hints",
                ServerGroups.of(region).all(call).stream()
                        .filter(group -> group.members().contains(server.id()))
                        .map(group -> object.newBlock("scheduler_hints").set("group", group.id()))
                        .toList());
        if (server.imageId().isEmpty()) {
            object.setBlocks(
                    "block_device",
                    server.volumes().stream()
                            .flatMap(attached -> bootDisk(region, attached, object, call).stream())
                            .limit(1)
                            .toList());
        }
    }

    private static Optional<Attributes> bootDisk(Region region, Server.Volume attached, Attributes object, Call call) {
        Volume volume =
                region.cinder().get(Route.of("volumes", attached.id()), call).read("volume", Volume.class);
        if (!Boolean.parseBoolean(volume.bootable())) {
            return Optional.empty();
        }
        Attributes disk = object.newBlock("block_device")
                .set("destination_type", "volume")
                .set("boot_index", 0)
                .set("delete_on_termination", attached.deleteOnTermination())
                .set("multiattach", false);
        String image = volume.volumeImageMetadata().get("image_id");
        return Optional.of(
                image == null
                        ? disk.set("source_type", "volume").set("uuid", volume.id())
                        : disk.set("source_type", "image").set("uuid", image).set("volume_size", volume.size()));
    }
}
