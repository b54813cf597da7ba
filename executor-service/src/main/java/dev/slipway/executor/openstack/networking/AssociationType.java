package dev.slipway.executor.openstack.networking;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.openstack.Prefixes;
import dev.slipway.contracts.Json;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Matches;
import dev.slipway.executor.openstack.access.OpenStackSession;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code openstack_networking_floatingip_associate_v2}. */
public final class AssociationType implements CloudType<OpenStackSession> {
    /** The floating IP's id, and the port that it had before. */
    private record Note(String id, String port) {}

    @Override
    public void plan(@Nullable Attributes prior, Attributes planned, Set<String> replacing) {
        FloatingIp.planFixedIp(prior, planned);
    }

    @Override
    public String prepare(OpenStackSession session, Attributes object, Call call) {
        String wanted = object.string("floating_ip");
        List<FloatingIp> found = Neutron.of(session.region(object))
                .list(Neutron.FLOATING_IPS, Neutron.FLOATING_IPS.all().where("floating_ip_address", wanted), call)
                .stream()
                .filter(address -> Prefixes.same(address.floatingIpAddress(), wanted))
                .toList();
        FloatingIp address = Matches.only(
                found, "floating address \"" + wanted + "\"", FloatingIp::id, "Set port_id on the floating IP itself.");
        return Json.text(new Note(address.id(), address.portId()));
    }

    @Override
    public void launch(OpenStackSession session, Attributes object, Intent intent, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        String id = Json.read(intent.note(), Note.class).id();
        neutron.require(Neutron.FLOATING_IPS, id, call).attach(neutron, object, "", call);
        object.set("id", id);
    }

    /** A launch can be repeated, so there is no wait for one that is under way. */
    @Override
    public boolean find(OpenStackSession session, Attributes object, Intent intent, Call call) {
        Note note = Json.read(intent.note(), Note.class);
        boolean made = Neutron.of(session.region(object))
                .get(Neutron.FLOATING_IPS, note.id(), call)
                .filter(address -> address.portId().equals(object.string("port_id"))
                        && !address.portId().equals(note.port()))
                .isPresent();
        if (made) {
            object.set("id", note.id());
        }
        return made;
    }

    @Override
    public boolean read(OpenStackSession session, Attributes object, Call call) {
        Optional<FloatingIp> found =
                Neutron.of(session.region(object)).get(Neutron.FLOATING_IPS, object.string("id"), call);
        found.ifPresent(address -> object.set("floating_ip", address.floatingIpAddress())
                .set("port_id", address.portId())
                .set("fixed_ip", address.fixedIpAddress()));
        return found.isPresent();
    }

    @Override
    public void update(OpenStackSession session, Attributes prior, Attributes object, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        neutron.require(Neutron.FLOATING_IPS, object.string("id"), call)
                .attach(neutron, object, prior.string("fixed_ip"), call);
    }

    /** An address that has moved on to another port stays there. */
    @Override
    public void delete(OpenStackSession session, Attributes object, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        neutron.get(Neutron.FLOATING_IPS, object.string("id"), call)
                .filter(address ->
                        !address.portId().isEmpty() && address.portId().equals(object.string("port_id")))
                .ifPresent(address -> address.detach(neutron, call));
    }
}
