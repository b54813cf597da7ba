package dev.slipway.executor.openstack.compute;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.openstack.Prefixes;
import dev.slipway.contracts.Json;
import dev.slipway.executor.cloud.Intent;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What Nova is asked for a new server, once its image, flavor and networks have ids. */
final class ServerRequest {
    private record Body(
            String name,
            @JsonProperty("imageRef") String image,
            @JsonProperty("flavorRef") String flavor,
            String keyName,
            String userData,
            @Nullable Boolean configDrive,
            @JsonProperty("adminPass") String password,
            String availabilityZone,
            String hypervisorHostname,
            Map<String, String> metadata,
            List<String> tags,
            List<Server.Named> securityGroups,
            JsonNode networks,
            @JsonProperty("block_device_mapping_v2") List<Disk> disks) {}

    private record Disk(
            String sourceType,
            String uuid,
            String destinationType,
            @Nullable Long volumeSize,
            long bootIndex,
            boolean deleteOnTermination,
            String guestFormat,
            String volumeType,
            String deviceType,
            String diskBus) {}

    /** The first microversion that wants to be told of networks. */
    private static final int NETWORKS_REQUIRED = 37;

    private final Attributes object;

    ServerRequest(Attributes object) {
        this.object = object;
    }

    static boolean bootsFromVolume(Attributes object) {
        return object.blocks("block_device").stream()
                .anyMatch(disk -> disk.number("boot_index") == 0
                        && disk.string("destination_type").equals("volume"));
    }

    /** The oldest that has every argument which is used, so that old clouds serve too. */
    int minorVersion() {
        List<Attributes> disks = object.blocks("block_device");
        return IntStream.of(
                        1,
                        object.has("network_mode") ? NETWORKS_REQUIRED : 0,
                        object.has("tags") ? 52 : 0,
                        disks.stream().anyMatch(disk -> disk.flag("multiattach")) ? 60 : 0,
                        disks.stream().anyMatch(disk -> disk.has("volume_type")) ? 67 : 0,
                        object.has("hypervisor_hostname") ? 74 : 0)
                .max()
                .orElseThrow();
    }

    Object body(Intent intent) {
        Map<String, String> metadata = object.entries("metadata");
        metadata.put(Intent.TAG, intent.token());
        Body server = new Body(
                object.string("name"),
                bootsFromVolume(object) ? "" : object.string("image_id"),
                object.string("flavor_id"),
                object.string("key_pair"),
                UserData.encoded(object.string("user_data")),
                object.flag("config_drive") ? true : null,
                object.string("admin_pass"),
                object.findString("availability_zone").orElse(object.string("availability_zone_hints")),
                object.string("hypervisor_hostname"),
                metadata,
                object.strings("tags"),
                object.strings("security_groups").stream()
                        .map(Server.Named::new)
                        .toList(),
                networks(),
                object.blocks("block_device").stream().map(ServerRequest::disk).toList());
        return object.block("scheduler_hints")
                .<Object>map(hints -> Map.of("server", server, "os:scheduler_hints", hints(hints)))
                .orElse(Map.of("server", server));
    }

    /** A list of interfaces, or a word. */
    private JsonNode networks() {
        if (!object.has("network") && minorVersion() >= NETWORKS_REQUIRED) {
            return Json.MAPPER
                    .getNodeFactory()
                    .textNode(object.findString("network_mode").orElse("auto"));
        }
        return Json.MAPPER
                .createArrayNode()
                .addAll(object.blocks("network").stream()
                        .map(ServerRequest::network)
                        .toList());
    }

    private static ObjectNode network(Attributes block) {
        ObjectNode network = Json.MAPPER.createObjectNode();
        if (block.has("port")) {
            return network.put("port", block.string("port"));
        }
        block.findString("fixed_ip_v4")
                .or(() -> block.findString("fixed_ip_v6"))
                .ifPresent(address -> network.put("fixed_ip", address));
        return network.put("uuid", block.string("uuid"));
    }

    private static Disk disk(Attributes block) {
        return new Disk(
                block.string("source_type"),
                block.string("uuid"),
                block.string("destination_type"),
                block.findNumber("volume_size").filter(size -> size > 0).orElse(null),
                block.number("boot_index"),
                block.flag("delete_on_termination"),
                block.string("guest_format"),
                block.string("volume_type"),
                block.string("device_type"),
                block.string("disk_bus"));
    }

    private static ObjectNode hints(Attributes block) {
        ObjectNode hints = Json.MAPPER.createObjectNode();
        block.entries("additional_properties").forEach(hints::put);
        for (String name : List.of("group", "target_cell")) {
            block.findString(name).ifPresent(text -> hints.put(name, text));
        }
        for (String name : List.of("different_host", "same_host", "different_cell")) {
            block.strings(name).forEach(text -> hints.withArrayProperty(name).add(text));
        }
        if (block.has("query")) {
            hints.put("query", Json.text(block.strings("query")));
        }
        block.findString("build_near_host_ip").flatMap(Prefixes::canonical).ifPresent(range -> {
            int slash = range.indexOf('/');
            hints.put("build_near_host_ip", range.substring(0, slash)).put("cidr", range.substring(slash));
        });
        return hints;
    }
}
