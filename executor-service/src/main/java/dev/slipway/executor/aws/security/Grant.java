package dev.slipway.executor.aws.security;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.Cidrs;
import dev.slipway.configuration.schema.aws.SecurityGroupSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.IpPermission;
import software.amazon.awssdk.services.ec2.model.IpRange;
import software.amazon.awssdk.services.ec2.model.Ipv6Range;
import software.amazon.awssdk.services.ec2.model.PrefixListId;
import software.amazon.awssdk.services.ec2.model.UserIdGroupPair;

/**
 * A rule as EC2 keeps it: for one peer. A configuration may gather several in a block, and EC2 gathers them otherwise.
 *
 * @param peer a network, a prefix list's id, or a group's id that may have its account and a slash before it
 */
record Grant(Ports ports, Kind kind, String peer, String description) {
    enum Kind {
        IPV4("cidr_blocks"),
        IPV6("ipv6_cidr_blocks"),
        PREFIX_LIST("prefix_list_ids"),
        GROUP("security_groups");

        final String argument;

        Kind(String argument) {
            this.argument = argument;
        }
    }

    record Ports(String protocol, int from, int to) {
        private static final Set<String> WITH_PORTS = Set.of("tcp", "udp", "icmp", "icmpv6");

        static Ports of(String written, long from, long to) {
            String protocol = SecurityGroupSchema.protocol(written);
            return WITH_PORTS.contains(protocol)
                    ? new Ports(protocol, (int) from, (int) to)
                    : new Ports(protocol, 0, 0);
        }
    }

    /** What makes two rules the same one to EC2. */
    record Key(Ports ports, String peer) {}

    static List<Grant> of(Attributes block, String groupId) {
        Ports ports = Ports.of(block.string("protocol"), block.number("from_port"), block.number("to_port"));
        List<Grant> grants = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            block.strings(kind.argument)
                    .forEach(peer -> grants.add(new Grant(ports, kind, peer, block.string("description"))));
        }
        if (block.flag("self")) {
            grants.add(new Grant(ports, Kind.GROUP, groupId, block.string("description")));
        }
        return grants;
    }

    static List<Grant> of(IpPermission permission, String owner) {
        // EC2 leaves out the type and code of a rule for all of ICMPv6.
        Ports ports = Ports.of(
                permission.ipProtocol(),
                requireNonNullElse(permission.fromPort(), -1),
                requireNonNullElse(permission.toPort(), -1));
        List<Grant> grants = new ArrayList<>();
        permission.ipRanges().forEach(range -> grants.add(read(ports, Kind.IPV4, range.cidrIp(), range.description())));
        permission
                .ipv6Ranges()
                .forEach(range -> grants.add(read(ports, Kind.IPV6, range.cidrIpv6(), range.description())));
        permission
                .prefixListIds()
                .forEach(list -> grants.add(read(ports, Kind.PREFIX_LIST, list.prefixListId(), list.description())));
        permission
                .userIdGroupPairs()
                .forEach(pair -> grants.add(read(
                        ports,
                        Kind.GROUP,
                        pair.userId() == null || pair.userId().equals(owner)
                                ? pair.groupId()
                                : pair.userId() + "/" + pair.groupId(),
                        pair.description())));
        return grants;
    }

    Key key() {
        return new Key(
                ports, kind == Kind.GROUP ? groupId() : Cidrs.canonical(peer).orElse(peer));
    }

    IpPermission permission() {
        IpPermission.Builder permission = IpPermission.builder().ipProtocol(ports.protocol());
        if (Ports.WITH_PORTS.contains(ports.protocol())) {
            permission.fromPort(ports.from()).toPort(ports.to());
        }
        String text = description.isEmpty() ? null : description;
        return (switch (kind) {
                    case IPV4 ->
                        permission.ipRanges(
                                IpRange.builder().cidrIp(peer).description(text).build());
                    case IPV6 ->
                        permission.ipv6Ranges(Ipv6Range.builder()
                                .cidrIpv6(peer)
                                .description(text)
                                .build());
                    case PREFIX_LIST ->
                        permission.prefixListIds(PrefixListId.builder()
                                .prefixListId(peer)
                                .description(text)
                                .build());
                    case GROUP ->
                        permission.userIdGroupPairs(UserIdGroupPair.builder()
                                .userId(peer.contains("/") ? peer.substring(0, peer.indexOf('/')) : null)
                                .groupId(groupId())
                                .description(text)
                                .build());
                })
                .build();
    }

    private String groupId() {
        return peer.substring(peer.indexOf('/') + 1);
    }

    private static Grant read(Ports ports, Kind kind, String peer, @Nullable String description) {
        return new Grant(ports, kind, peer, requireNonNullElse(description, ""));
    }
}
