package dev.slipway.executor.openstack.compute;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.access.Tags;
import dev.slipway.executor.openstack.images.Images;
import dev.slipway.executor.openstack.networking.Neutron;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Sets an instance's attributes from its server. */
final class InstanceReading {
    /** A key of {@code all_metadata} that lists the server's duplicates, so that the plan has an update to remove them. */
    static final String DUPLICATES = "slipway:duplicates";

    /** The {@code image_id} that Terraform's provider stores. */
    private static final String NO_IMAGE = "Attempt to boot from volume - no image supplied";
    /** As Go prints a time. */
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss '+0000 UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private InstanceReading() {}

    static void read(Region region, Servers.Sighting sighting, Attributes object, Call call) {
        Server server = sighting.server();
        object.set("name", server.name())
                .set("key_pair", server.keyName())
                .set("created", TIME.format(server.created()))
                .set("updated", TIME.format(server.updated()));
        Power.of(server).ifPresent(state -> object.set("power_state", state));
        if (!server.zone().isEmpty()) {
            object.set("availability_zone", server.zone());
        }
        // A server that has been migrated is not to be replaced for that.
        if (!object.has("hypervisor_hostname")) {
            object.set("hypervisor_hostname", server.hypervisor());
        }
        if (server.imageId().isEmpty()) {
            object.set("image_id", object.findString("image_id").orElse(NO_IMAGE));
        } else {
            identify(object, "image", server.imageId(), id -> Images.of(region).name(id, call));
        }
        identify(
                object,
                "flavor",
                server.flavorId(),
                id -> Flavors.of(region).get(id, call).map(Flavors.Flavor::name).orElse(""));
        metadata(sighting, object);
        Tags.read(object, server.tags());
        // While it is being built, and after a build has failed, its ports say nothing of the configuration.
        if (!server.is(Server.BUILD)
                && !(server.is(Server.ERROR) && server.addresses().isEmpty())) {
            Interfaces.read(region, server, object, call);
            Map<String, String> written = groupsByName(region, object, call);
            if (object.has(Interfaces.BLOCK)) {
                object.setStrings(
                        "security_groups",
                        server.groupNames().stream()
                                .map(name -> written.getOrDefault(name, name))
                                .toList());
            }
        }
    }

    /** The entries of {@code security_groups}, which may be ids, by their groups' names. */
    static Map<String, String> groupsByName(Region region, Attributes object, Call call) {
        Map<String, String> groups = new TreeMap<>();
        for (String written : object.strings("security_groups")) {
            boolean isId = written.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
            groups.put(isId ? Neutron.of(region).groupName(written, call).orElse(written) : written, written);
        }
        return groups;
    }

    /** The name stays while the id does, so that an image which is renamed or deleted rebuilds no server. */
    private static void identify(Attributes object, String kind, String id, UnaryOperator<String> names) {
        if (!object.has(kind + "_name")
                || !object.findString(kind + "_id").orElse(id).equals(id)) {
            object.set(kind + "_name", names.apply(id));
        }
        object.set(kind + "_id", id);
    }

    private static void metadata(Servers.Sighting sighting, Attributes object) {
        Map<String, String> all = new TreeMap<>(sighting.server().metadata());
        all.remove(Intent.TAG);
        Map<String, String> own = new TreeMap<>(all);
        own.keySet().retainAll(object.entries("metadata").keySet());
        if (!sighting.duplicates().isEmpty()) {
            all.put(
                    DUPLICATES,
                    sighting.duplicates().stream().map(Server::id).sorted().collect(Collectors.joining(" ")));
        }
        // A null in the map is not sent, and is no difference.
        if (!own.equals(object.entries("metadata"))) {
            object.setEntries("metadata", own);
        }
        object.setEntries("all_metadata", all);
    }
}
