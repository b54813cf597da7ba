package dev.slipway.configuration.legacy;

import java.util.Optional;

/** The address that each provider gave to a connection, before {@code host} was required. */
final class DefaultHosts {
    private DefaultHosts() {}

    /** An expression over {@code self}. Empty for a type that has no address among its attributes. */
    static Optional<String> of(String resourceType) {
        return Optional.ofNullable(
                switch (resourceType) {
                    case "aws_instance", "aws_spot_instance_request" -> "coalesce(self.public_ip, self.private_ip)";
                    case "openstack_compute_instance_v2",
                            "flexibleengine_compute_instance_v2",
                            "huaweicloud_compute_instance_v2",
                            "opentelekomcloud_compute_instance_v2",
                            "telefonicaopencloud_compute_instance_v2" ->
                        "coalesce(self.access_ip_v4, self.access_ip_v6)";
                    case "google_compute_instance" ->
                        "coalesce(flatten([self.network_interface[*].access_config[*].nat_ip,"
                                + " self.network_interface[*].network_ip])...)";
                    case "azure_instance" -> "coalesce(self.vip_address, self.ip_address)";
                    case "brightbox_server" -> "coalesce(self.public_hostname, self.ipv6_hostname, self.fqdn)";
                    case "cloudstack_instance" -> "self.ip_address";
                    case "digitalocean_droplet", "hcloud_server" -> "self.ipv4_address";
                    case "linode_instance" -> "tolist(self.ipv4)[0]";
                    case "oneandone_server" -> "self.ips[0].ip";
                    case "packet_device" -> "self.access_public_ipv4";
                    case "scaleway_server" -> "self.public_ip";
                    case "triton_machine" -> "self.primaryip";
                    case "vsphere_virtual_machine" -> "self.default_ip_address";
                    default -> null;
                });
    }
}
