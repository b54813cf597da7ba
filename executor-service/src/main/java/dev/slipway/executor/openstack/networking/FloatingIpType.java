package dev.slipway.executor.openstack.networking;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.OpenStackSession;
import dev.slipway.executor.openstack.access.Reply;
import dev.slipway.executor.openstack.access.Tags;
import dev.slipway.executor.provider.ProviderException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code openstack_networking_floatingip_v2}. */
public final class FloatingIpType implements CloudType<OpenStackSession> {
    private record Request(
            String floatingNetworkId,
            String description,
            String floatingIpAddress,
            String subnetId,
            String portId,
            String fixedIpAddress,
            String tenantId,
            String dnsName,
            String dnsDomain) {}

    @Override
    public void plan(@Nullable Attributes prior, Attributes planned, Set<String> replacing) {
        Tags.plan(prior, planned);
        FloatingIp.planFixedIp(prior, planned);
        // Neutron does not report the subnet, so an imported address has none.
        if (prior != null && !prior.has("subnet_id") && planned.isKnown("subnet_id")) {
            planned.set("subnet_id", prior.get("subnet_id"));
            replacing.remove("subnet_id");
        }
    }

    /** Notes the id of the pool. */
    @Override
    public String prepare(OpenStackSession session, Attributes object, Call call) {
        return Neutron.of(session.region(object)).networkId(object.string("pool"), call);
    }

    @Override
    public void launch(OpenStackSession session, Attributes object, Intent intent, Call call) {
        List<String> subnets = object.strings("subnet_ids").isEmpty()
                ? List.of(object.string("subnet_id"))
                : object.strings("subnet_ids");
        for (int i = 0; ; i++) {
            String subnet = subnets.get(i);
            try {
                new Marking<>(session, Neutron.FLOATING_IPS, object, intent, call)
                        .launch(mark -> new Request(
                                intent.note(),
                                mark,
                                object.string("address"),
                                subnet,
                                object.string("port_id"),
                                object.string("fixed_ip"),
                                object.string("tenant_id"),
                                object.string("dns_name"),
                                object.string("dns_domain")));
                object.set("subnet_id", subnet);
                return;
            } catch (ProviderException e) {
                if (i == subnets.size() - 1 || !Reply.is(e, 400, 409)) {
                    throw e;
                }
                call.notice("Trying the next subnet. " + e.getMessage());
            }
        }
    }

    @Override
    public boolean find(OpenStackSession session, Attributes object, Intent intent, Call call) {
        return new Marking<>(session, Neutron.FLOATING_IPS, object, intent, call).find();
    }

    @Override
    public void finish(OpenStackSession session, Attributes object, Intent intent, Call call) {
        FloatingIp address = new Marking<>(session, Neutron.FLOATING_IPS, object, intent, call).keepOne();
        describe(Neutron.of(session.region(object)), address, List.of(), object, call);
        if (address.status().equals("ERROR")) {
            throw new ProviderException(
                    "openstack_error",
                    "Neutron gives the floating address " + address.floatingIpAddress() + " the status ERROR.");
        }
    }

    @Override
    public boolean read(OpenStackSession session, Attributes object, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        Optional<FloatingIp> found = neutron.get(Neutron.FLOATING_IPS, object.string("id"), call);
        found.ifPresent(address -> {
            object.set("address", address.floatingIpAddress())
                    .set("description", Marking.visible(address.description()))
                    .set("port_id", address.portId())
                    .set("fixed_ip", address.fixedIpAddress())
                    .set("tenant_id", address.tenantId())
                    .set("dns_name", address.dnsName())
                    .set("dns_domain", address.dnsDomain());
            // An address cannot change its network, and a network's new name is no reason to give it up.
            if (!object.has("pool")) {
                object.set(
                        "pool",
                        neutron.networkName(address.floatingNetworkId(), call).orElse(address.floatingNetworkId()));
            }
            Tags.read(object, address.tags());
        });
        return found.isPresent();
    }

    @Override
    public void update(OpenStackSession session, Attributes prior, Attributes object, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        FloatingIp address = neutron.require(Neutron.FLOATING_IPS, object.string("id"), call);
        if (object.differs(prior, "port_id") || object.differs(prior, "fixed_ip")) {
            address.attach(neutron, object, prior.string("fixed_ip"), call);
        }
        describe(neutron, address, prior.strings("tags"), object, call);
    }

    @Override
    public void delete(OpenStackSession session, Attributes object, Call call) {
        Neutron neutron = Neutron.of(session.region(object));
        String id = object.string("id");
        neutron.api.delete(Neutron.FLOATING_IPS.one(id), call);
        call.until(
                () -> object.string("address") + " to be released",
                () -> neutron.get(Neutron.FLOATING_IPS, id, call).isEmpty());
    }

    @Override
    public void importId(OpenStackSession session, String id, Attributes object, Call call) {
        object.set("id", id);
        Neutron.of(session.region(object))
                .get(Neutron.FLOATING_IPS, id, call)
                .ifPresent(address -> object.setStrings("tags", address.tags()));
    }

    private static void describe(
            Neutron neutron, FloatingIp address, List<String> earlierTags, Attributes object, Call call) {
        if (!address.description().equals(object.string("description"))) {
            neutron.update(
                    Neutron.FLOATING_IPS,
                    address.id(),
                    new Description(object.string("description"), address.portId()),
                    call);
        }
        Tags.update(
                neutron.api,
                Neutron.FLOATING_IPS.tags(address.id()),
                address.tags(),
                earlierTags,
                object.strings("tags"),
                call);
    }

    /** Older releases of Neutron detach an address whose update names no port. */
    private record Description(
            @JsonInclude(JsonInclude.Include.ALWAYS) String description, String portId) {}
}
