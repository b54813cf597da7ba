package dev.slipway.executor.openstack.networking;

import dev.slipway.configuration.schema.openstack.Prefixes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.openstack.access.Launcher;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A security group's rule, as Neutron describes it and takes it. */
record Rule(
        String id,
        String securityGroupId,
        String direction,
        String ethertype,
        String protocol,
        @Nullable Long portRangeMin,
        @Nullable Long portRangeMax,
        String remoteIpPrefix,
        String remoteGroupId,
        String remoteAddressGroupId,
        String description,
        String tenantId) {

    /** Whether Neutron takes the two for one rule, which a group can have only once. */
    boolean matches(Rule other) {
        return essence().equals(other.essence());
    }

    /** Whether its protocol has ports, and not types and codes. */
    boolean hasPorts() {
        return Set.of("6", "17").contains(protocolNumber());
    }

    /** Gives the id of this rule as it is created, or of an equal one that is not among {@code others}. */
    String launch(Neutron neutron, Set<String> others, Call call) {
        return Launcher.launch(
                () -> neutron.create(Neutron.RULES, this, call).id(), () -> find(neutron, others, call), call);
    }

    Optional<String> find(Neutron neutron, Set<String> others, Call call) {
        return neutron.get(Neutron.GROUPS, securityGroupId, call).stream()
                .flatMap(group -> group.securityGroupRules().stream())
                .filter(this::matches)
                .map(Rule::id)
                .filter(found -> !others.contains(found))
                .findFirst();
    }

    private List<String> essence() {
        String range = portRangeMin + "-" + portRangeMax;
        return List.of(
                direction,
                ethertype,
                protocolNumber(),
                hasPorts() && range.equals("1-65535") ? "null-null" : range,
                remoteIpPrefix.endsWith("/0")
                        ? ""
                        : Prefixes.canonical(remoteIpPrefix).orElse(remoteIpPrefix),
                remoteGroupId,
                remoteAddressGroupId);
    }

    private String protocolNumber() {
        String name = protocol.toLowerCase(Locale.ROOT);
        return switch (name) {
            case "tcp" -> "6";
            case "udp" -> "17";
            case "icmp", "1" -> ethertype.equals("IPv6") ? "58" : "1";
            case "icmpv6", "ipv6-icmp" -> "58";
            default -> name;
        };
    }
}
