package dev.slipway.executor.openstack.compute;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Launcher;
import dev.slipway.executor.openstack.access.OpenStackSession;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.access.Reply;
import dev.slipway.executor.openstack.access.Route;
import dev.slipway.executor.openstack.images.Images;
import dev.slipway.executor.openstack.networking.Neutron;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code openstack_compute_instance_v2}. Nova has no client token, so a server carries its intent in its metadata. */
public final class InstanceType implements CloudType<OpenStackSession> {
    private static final String ID = "id";
    /** How long a server that Nova has accepted may take to show. */
    private static final Duration APPEARANCE = Duration.ofMinutes(1);

    private static final Duration SHUTDOWN = Duration.ofMinutes(5);

    private record Accepted(String id) {}

    @Override
    public void plan(@Nullable Attributes prior, Attributes planned, Set<String> replacing) {
        if (prior != null) {
            InstancePlanning.amend(prior, planned, replacing);
        }
    }

    @Override
    public String prepare(OpenStackSession session, Attributes object, Call call) {
        Region region = session.region(object);
        resolve(session, object, "flavor", name -> Flavors.of(region).id(name, call));
        object.blocks("block_device").stream()
                .filter(disk -> disk.string("source_type").equals("image")
                        && disk.string("destination_type").equals("local"))
                .filter(disk -> !object.has("image_id") && !object.has("image_name"))
                .forEach(disk -> object.set("image_id", disk.string("uuid")));
        if (!ServerRequest.bootsFromVolume(object)) {
            resolve(session, object, "image", name -> Images.of(region).id(name, call));
        }
        Interfaces.resolve(region, object, call);
        return "";
    }

    @Override
    public void launch(OpenStackSession session, Attributes object, Intent intent, Call call) {
        Servers servers = Servers.of(session.region(object));
        ServerRequest request = new ServerRequest(object);
        Consumer<Reply> unclaimed = late ->
                LateLaunch.withdraw(servers, late.read("server", Accepted.class).id(), intent);
        Supplier<String> create = () -> {
            String id = servers.nova
                    .at("2." + request.minorVersion())
                    .create(Route.of("servers"), request.body(intent), unclaimed, call)
                    .read("server", Accepted.class)
                    .id();
            servers.launched.add(id);
            return id;
        };
        object.set(ID, Launcher.launch(create, () -> oldest(servers, intent, call), call));
    }

    @Override
    public void abandon(OpenStackSession session, Attributes object, Intent intent) {
        Servers servers = Servers.of(session.region(object));
        // One that was found, and not named in a reply, may be the other executor's.
        if (servers.launched.contains(object.string(ID))) {
            LateLaunch.withdraw(servers, object.string(ID), intent);
        }
    }

    @Override
    public boolean find(OpenStackSession session, Attributes object, Intent intent, Call call) {
        Servers servers = Servers.of(session.region(object));
        Optional<String> found = Launcher.search(intent.storedAt(), () -> oldest(servers, intent, call), call);
        found.ifPresent(id -> object.set(ID, id));
        return found.isPresent();
    }

    @Override
    public void finish(OpenStackSession session, Attributes object, Intent intent, Call call) {
        object.findString("user_data").ifPresent(text -> object.set("user_data", UserData.digest(text)));
        Machine machine = machine(session, object, call);
        Server server = call.retry(
                APPEARANCE,
                failure ->
                        failure instanceof ProviderException gone && gone.code().equals(Machine.GONE),
                machine::settle);
        if (server.is(Server.ERROR)) {
            throw discard(machine, server, object);
        }
        new InstanceUpdate(session.region(object), machine, server, object.copy(), object, call).run();
    }

    @Override
    public boolean read(OpenStackSession session, Attributes object, Call call) {
        Optional<Servers.Sighting> sighting = machine(session, object, call).sight();
        sighting.ifPresent(seen -> InstanceReading.read(session.region(object), seen, object, call));
        return sighting.isPresent();
    }

    @Override
    public void update(OpenStackSession session, Attributes prior, Attributes object, Call call) {
        Machine machine = machine(session, prior, call);
        Server server = machine.settle();
        if (server.is(Server.ERROR) && prior.string("power_state").equals(Power.BUILD)) {
            throw new ProviderException("openstack_build", failedBuild(server) + " The next apply replaces it.");
        }
        new InstanceUpdate(session.region(object), machine, server, prior, object, call).run();
    }

    @Override
    public void delete(OpenStackSession session, Attributes object, Call call) {
        Machine machine = machine(session, object, call);
        Optional<Servers.Sighting> sighting = machine.sight();
        if (sighting.isEmpty()) {
            return;
        }
        machine.removeDuplicates(sighting.get().duplicates());
        Server server = sighting.get().server();
        if (object.flag("stop_before_destroy") && server.is(Server.ACTIVE) && !server.isGoing()) {
            shutDown(machine(session, object, call.within(SHUTDOWN)), server, call);
        }
        if (object.block("vendor_options")
                        .map(options -> options.flag("detach_ports_before_destroy"))
                        .orElse(false)
                && !server.isGoing()
                && !server.is(Server.BUILD)
                && !server.is(Server.ERROR)) {
            detachPorts(session.region(object), server, call);
        }
        machine.delete(object.flag("force_delete"));
    }

    @Override
    public void importId(OpenStackSession session, String id, Attributes object, Call call) {
        machine(session, object.set(ID, id), call)
                .sight()
                .ifPresent(seen -> InstanceImport.read(session.region(object), seen.server(), object, call));
    }

    /** Sets the id of the image or the flavor. The variables stand in when the block gives neither id nor name. */
    private static void resolve(OpenStackSession session, Attributes object, String kind, UnaryOperator<String> ids) {
        String variable = "OS_" + kind.toUpperCase(Locale.ROOT);
        object.set(
                kind + "_id",
                object.findString(kind + "_id")
                        .or(() -> object.findString(kind + "_name").map(ids))
                        .or(() -> session.variable(variable + "_ID"))
                        .or(() -> session.variable(variable + "_NAME").map(ids))
                        .orElseThrow(() -> new ProviderException(
                                "invalid_argument",
                                "Set " + kind + "_id or " + kind + "_name"
                                        + (kind.equals("image") ? ", or a block_device to boot from." : "."))));
    }

    private static Optional<String> oldest(Servers servers, Intent intent, Call call) {
        return servers.from(intent, call).stream().map(Server::id).findFirst();
    }

    /** A server that never ran holds nothing but quota. If it cannot be deleted, it stays in the state. */
    private static ProviderException discard(Machine machine, Server server, Attributes object) {
        try {
            machine.delete(false);
        } catch (ProviderException e) {
            return new ProviderException("openstack_build", failedBuild(server) + " " + e.getMessage());
        }
        object.setUnknown(ID);
        return new ProviderException("openstack_build", failedBuild(server) + " It has been deleted.");
    }

    private static String failedBuild(Server server) {
        return "Nova could not build the server " + server.id() + ": " + server.reason();
    }

    /** A guest that does not stop is deleted all the same. */
    private static void shutDown(Machine machine, Server server, Call call) {
        try {
            Power.set(machine, server, Power.SHUTOFF);
        } catch (ProviderException e) {
            call.check();
            call.notice("The server did not stop. " + e.getMessage());
        }
    }

    private static void detachPorts(Region region, Server server, Call call) {
        Neutron neutron = Neutron.of(region);
        neutron.portsOf(server.id(), call)
                .forEach(port -> region.nova().delete(Servers.route(server.id(), "os-interface", port.id()), call));
        call.until(
                () -> "the ports of the server " + server.id() + " to be detached",
                () -> neutron.portsOf(server.id(), call).isEmpty());
    }

    private static Machine machine(OpenStackSession session, Attributes object, Call call) {
        return new Machine(Servers.of(session.region(object)), object.string(ID), object.string("name"), call);
    }
}
