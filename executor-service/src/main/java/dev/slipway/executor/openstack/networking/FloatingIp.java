package dev.slipway.executor.openstack.networking;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A floating address, as Neutron describes it. */
record FloatingIp(
        String id,
        String floatingIpAddress,
        String floatingNetworkId,
        String portId,
        String fixedIpAddress,
        String description,
        String tenantId,
        String status,
        String dnsName,
        String dnsDomain,
        List<String> tags) {

    /** Only an attachment that differs is sent. The fixed address may be one that the earlier port had. */
    void attach(Neutron neutron, Attributes object, String earlierFixedIp, Call call) {
        String port = object.string("port_id");
        String fixed = object.findString("fixed_ip")
                .or(() -> Optional.of(earlierFixedIp)
                        .filter(address -> !address.isEmpty()
                                && neutron.port(port, call)
                                        .filter(found -> found.has(address))
                                        .isPresent()))
                .orElse("");
        if (!port.equals(portId) || !(fixed.isEmpty() || fixed.equals(fixedIpAddress))) {
            neutron.update(Neutron.FLOATING_IPS, id, new Attachment(port.isEmpty() ? null : port, fixed), call);
        }
    }

    void detach(Neutron neutron, Call call) {
        neutron.update(Neutron.FLOATING_IPS, id, new Attachment(null, ""), call);
    }

    /** Another port has another address, unless the configuration says which. */
    static void planFixedIp(@Nullable Attributes prior, Attributes planned) {
        if (prior != null && planned.differs(prior, "port_id") && !planned.differs(prior, "fixed_ip")) {
            planned.setUnknown("fixed_ip");
        }
    }

    private record Attachment(
            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String portId,

            String fixedIpAddress) {}
}
