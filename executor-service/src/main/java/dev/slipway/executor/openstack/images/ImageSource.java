package dev.slipway.executor.openstack.images;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.openstack.access.Matches;
import dev.slipway.executor.openstack.access.OpenStackSession;
import dev.slipway.executor.openstack.access.Route;
import dev.slipway.executor.openstack.access.Wire;
import dev.slipway.executor.provider.ProviderException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The data source {@code openstack_images_image_v2}. */
public final class ImageSource implements CloudDataSource<OpenStackSession> {
    /** An image's properties stand beside these. */
    private static final Set<String> FIELDS = Set.of(
            "id",
            "name",
            "status",
            "visibility",
            "owner",
            "container_format",
            "disk_format",
            "checksum",
            "size",
            "virtual_size",
            "min_disk",
            "min_ram",
            "protected",
            "os_hidden",
            "tags",
            "created_at",
            "updated_at",
            "file",
            "schema",
            "self",
            "metadata");

    @Override
    public void read(OpenStackSession session, Attributes object, Call call) {
        Pattern names = pattern(object.string("name_regex"));
        List<JsonNode> found =
                Images.list(session.region(object).glance(), query(object), object.string("name"), call).stream()
                        .filter(image ->
                                names.matcher(image.path("name").asText("")).find())
                        .filter(image -> properties(image)
                                .entrySet()
                                .containsAll(object.entries("properties").entrySet()))
                        .toList();
        if (object.flag("most_recent")) {
            found = found.stream()
                    .max(Comparator.comparing(image -> image.path("created_at").asText()))
                    .stream()
                    .toList();
        }
        String wanted = "active image"
                + object.findString("name")
                        .map(name -> " named \"" + name + "\"")
                        .orElse("") + " that fits these arguments";
        JsonNode json = Matches.only(
                found,
                wanted,
                image -> image.path("name").asText("") + " (" + image.path("id").asText() + ")",
                "Narrow the search, or set most_recent.");
        Image image = Wire.read(json, Image.class);
        object.set("id", image.id())
                .set("name", image.name())
                .set("visibility", image.visibility())
                .set("owner", image.owner())
                .set("container_format", image.containerFormat())
                .set("disk_format", image.diskFormat())
                .set("checksum", image.checksum())
                .set("size_bytes", image.size())
                .set("min_disk_gb", image.minDisk())
                .set("min_ram_mb", image.minRam())
                .set("protected", image.isProtected())
                .set("hidden", image.osHidden())
                .setStrings("tags", image.tags())
                .set("created_at", image.createdAt())
                .set("updated_at", image.updatedAt())
                .set("file", image.file())
                .set("schema", image.schema())
                .setEntries("properties", properties(json))
                .setEntries("metadata", texts(json.path("metadata")));
    }

    private static Route query(Attributes object) {
        Route route = Route.of("images")
                .where("status", "active")
                .where("os_hidden", object.flag("hidden") ? "true" : "")
                .where("tag", object.strings("tags"));
        for (String name :
                List.of("tag", "visibility", "member_status", "owner", "container_format", "disk_format", "sort")) {
            route = route.where(name, object.string(name));
        }
        for (String name : List.of("size_min", "size_max")) {
            route = route.where(name, object.number(name) > 0 ? String.valueOf(object.number(name)) : "");
        }
        return route;
    }

    private static Pattern pattern(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new ProviderException(
                    "invalid_argument", "name_regex is not a regular expression: " + e.getDescription() + ".");
        }
    }

    private static Map<String, String> properties(JsonNode image) {
        Map<String, String> properties = texts(image);
        properties.keySet().removeAll(FIELDS);
        return properties;
    }

    private static Map<String, String> texts(JsonNode object) {
        return object.properties().stream()
                .filter(property -> property.getValue().isTextual())
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        property -> property.getValue().asText(),
                        (one, other) -> one,
                        TreeMap::new));
    }
}
