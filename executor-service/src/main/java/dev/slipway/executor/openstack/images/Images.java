package dev.slipway.executor.openstack.images;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.openstack.access.Api;
import dev.slipway.executor.openstack.access.Matches;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.access.Route;
import dev.slipway.executor.openstack.access.Wire;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Turns images' names into ids, and back. A fleet asks once. */
public final class Images {
    private final Api glance;
    private final Map<String, String> ids = new ConcurrentHashMap<>();
    private final Map<String, String> names = new ConcurrentHashMap<>();

    private Images(Region region) {
        this.glance = region.glance();
    }

    public static Images of(Region region) {
        return region.shared(Images.class, Images::new);
    }

    public String id(String name, Call call) {
        String id = ids.get(name);
        if (id == null) {
            List<Image> named = list(glance, Route.of("images"), name, call).stream()
                    .map(json -> Wire.read(json, Image.class))
                    .toList();
            id = Matches.only(named, "image named \"" + name + "\"", Image::id, "Set image_id.")
                    .id();
            ids.put(name, id);
        }
        return id;
    }

    /** Empty if the image has been deleted. */
    public String name(String id, Call call) {
        String name = names.get(id);
        if (name == null) {
            name = glance.find(Route.of("images", id), call)
                    .map(reply -> Wire.read(reply.json(), Image.class).name())
                    .orElse("");
            names.put(id, name);
        }
        return name;
    }

    /** An empty name is no condition. Glance would read what stands before a colon as an operator. */
    static List<JsonNode> list(Api glance, Route query, String name, Call call) {
        boolean plain = !name.contains(":");
        return glance.list(plain ? query.where("name", name) : query, "images", JsonNode.class, call).stream()
                .filter(image -> plain || image.path("name").asText().equals(name))
                .toList();
    }
}
