package dev.slipway.executor.openstack.networking;

import dev.slipway.configuration.schema.openstack.Prefixes;
import java.util.List;

/** An interface on a network. */
public record Port(String id, String networkId, String deviceId, String macAddress, List<FixedIp> fixedIps) {
    public record FixedIp(String ipAddress) {}

    public boolean has(String address) {
        return fixedIps.stream().anyMatch(fixed -> Prefixes.same(fixed.ipAddress(), address));
    }

    /** Its address of version 4 or 6: the preferred one while it has that, else the first, else an empty text. */
    public String address(int version, String preferred) {
        return has(preferred)
                ? preferred
                : fixedIps.stream()
                        .map(FixedIp::ipAddress)
                        .filter(address -> address.contains(":") == (version == 6))
                        .findFirst()
                        .orElse("");
    }
}
