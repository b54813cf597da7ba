package dev.slipway.executor.openstack.compute;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.openstack.access.Api;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.access.Reply;
import dev.slipway.executor.openstack.access.Tags;
import dev.slipway.executor.openstack.images.Images;
import dev.slipway.executor.provider.ProviderException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes a server as its instance is planned. Each part looks at the server first, so it can all be repeated. */
final class InstanceUpdate {
    private static final String VERIFY_RESIZE = "VERIFY_RESIZE";

    private final Region region;
    private final Api nova;
    private final Machine machine;
    private final Attributes prior;
    private final Attributes object;
    private final Call call;
    private Server server;

    InstanceUpdate(Region region, Machine machine, Server settled, Attributes prior, Attributes object, Call call) {
        this.region = region;
        this.nova = region.nova();
        this.machine = machine;
        this.server = settled;
        this.prior = prior;
        this.object = object;
        this.call = call;
    }

    void run() {
        // A name that does not exist fails before anything has changed.
        String flavor = object.findString("flavor_id")
                .orElseGet(() -> Flavors.of(region).id(object.string("flavor_name"), call));
        String image = server.imageId().isEmpty()
                ? ""
                : object.findString("image_id")
                        .orElseGet(() -> Images.of(region).id(object.string("image_name"), call));
        if (server.imageId().isEmpty() && (object.differs(prior, "image_id") || object.differs(prior, "image_name"))) {
            call.notice("The server boots from a volume, which a change of image_id or image_name does not touch.");
        }
        resize(flavor);
        rebuild(image);
        password();
        metadata();
        if (object.differs(prior, "tags")) {
            wakeUnless("PAUSED", Server.SHUTOFF);
            Tags.update(
                    nova.at(Servers.VERSION),
                    Servers.route(server.id(), "tags"),
                    server.tags(),
                    prior.strings("tags"),
                    object.strings("tags"),
                    call);
        }
        securityGroups();
        if (!object.string("power_state").equals(Power.ERROR)) {
            server = Power.set(machine, server, object.string("power_state"));
        }
        // Last, since the server is polled by its earlier name.
        if (!server.name().equals(object.string("name"))) {
            nova.put(Servers.route(server.id()), Map.of("server", Map.of("name", object.string("name"))), call);
        }
    }

    private void resize(String flavor) {
        if (!server.flavorId().equals(flavor)) {
            wakeUnless(Server.SHUTOFF);
            server = machine.act(
                    "resize",
                    Map.of("flavorRef", flavor),
                    now -> now.flavorId().equals(flavor) && !now.is(Server.ERROR),
                    "resize it");
        }
        if (server.is(VERIFY_RESIZE)
                && !object.block("vendor_options")
                        .map(options -> options.flag("ignore_resize_confirmation"))
                        .orElse(false)) {
            try {
                nova.post(Servers.route(server.id(), "action"), Map.of("confirmResize", NullNode.getInstance()), call);
            } catch (ProviderException e) {
                // The cloud may have confirmed it first.
                if (!Reply.is(e, 400, 409)) {
                    throw e;
                }
            }
        }
        // A confirmation has no task to wait for.
        if (server.is(VERIFY_RESIZE)) {
            server = machine.await(now -> !now.is(VERIFY_RESIZE) && !now.isBusy());
        }
    }

    private void rebuild(String image) {
        if (!server.imageId().equals(image)) {
            wakeUnless(Server.SHUTOFF, Server.ERROR);
            server = machine.act(
                    "rebuild",
                    new Rebuild(image, object.string("admin_pass")),
                    now -> now.imageId().equals(image) && !now.is(Server.ERROR),
                    "rebuild it");
        }
    }

    private record Rebuild(
            @JsonProperty("imageRef") String image,
            @JsonProperty("adminPass") String password) {}

    private void password() {
        if (object.has("admin_pass") && object.differs(prior, "admin_pass")) {
            wakeUnless();
            nova.post(
                    Servers.route(server.id(), "action"),
                    Map.of("changePassword", Map.of("adminPass", object.string("admin_pass"))),
                    call);
            server = machine.settle();
        }
    }

    private void metadata() {
        Map<String, String> wanted = object.entries("metadata");
        List<String> removed = prior.entries("metadata").keySet().stream()
                .filter(key -> !wanted.containsKey(key) && server.metadata().containsKey(key))
                .toList();
        boolean changed = !server.metadata().entrySet().containsAll(wanted.entrySet());
        if (changed || !removed.isEmpty()) {
            wakeUnless("PAUSED", Server.SHUTOFF);
        }
        removed.forEach(key -> nova.delete(Servers.route(server.id(), "metadata", key), call));
        if (changed) {
            nova.post(Servers.route(server.id(), "metadata"), Map.of("metadata", wanted), call);
        }
    }

    /** Nova gives a launch's groups only to the ports that it makes, so a new server may lack them too. */
    private void securityGroups() {
        if (!object.has("security_groups") || server.addresses().isEmpty()) {
            return;
        }
        Map<String, String> wanted = InstanceReading.groupsByName(region, object, call);
        wanted.forEach((name, written) -> {
            if (!server.groupNames().contains(name)) {
                server = machine.act(
                        "addSecurityGroup",
                        new Server.Named(written),
                        now -> now.groupNames().contains(name),
                        "add the security group " + written);
            }
        });
        Map<String, String> earlier = InstanceReading.groupsByName(region, prior, call);
        for (String name : server.groupNames()) {
            if (!wanted.containsKey(name)) {
                server = machine.act(
                        "removeSecurityGroup",
                        new Server.Named(earlier.getOrDefault(name, name)),
                        now -> !now.groupNames().contains(name),
                        "remove the security group " + name);
            }
        }
    }

    /** Starts the server, unless Nova takes the next change in its present status. */
    private void wakeUnless(String... statuses) {
        if (Stream.of(statuses).noneMatch(server::is)) {
            server = Power.set(machine, server, Power.ACTIVE);
        }
    }
}
