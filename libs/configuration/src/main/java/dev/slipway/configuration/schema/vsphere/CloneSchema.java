package dev.slipway.configuration.schema.vsphere;

import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Optional;
import java.util.regex.Pattern;

/** A machine's {@code clone} block. */
final class CloneSchema {
    private static final AttributeSchema TEXT = optionalOf(Type.STRING).replacing();
    private static final AttributeSchema TEXTS =
            optionalOf(Type.list(Type.STRING)).replacing();
    private static final AttributeSchema WAIT = defaultingTo(Value.of(10)).between(-1, 720);
    private static final String WAIT_MEANING =
            "The minutes to wait for the guest to be customised. With 0 there is no wait.";

    private static final BlockSchema LINUX = new BlockBuilder()
            .attribute("host_name", hostName(63), "The guest's host name.")
            .attribute("domain", requiredOf(Type.STRING).replacing(), "Its domain.")
            .attribute("time_zone", TEXT, "Its time zone, such as `Europe/Oslo`.")
            .attribute(
                    "hw_clock_utc", defaultingTo(Value.of(true)).replacing(), "Whether its hardware clock is in UTC.")
            .attribute(
                    "script_text",
                    TEXT.asSensitive(),
                    "A script that VMware Tools run before and after the customisation.")
            .build();

    private static final BlockSchema WINDOWS = new BlockBuilder()
            .attribute("computer_name", hostName(15), "The guest's name.")
            .attribute("admin_password", TEXT.asSensitive(), "The administrator's password.")
            .attribute("workgroup", TEXT, "The workgroup to join.")
            .attribute("join_domain", TEXT, "The domain to join.")
            .attribute("domain_ou", TEXT, "The LDAP path of its unit in the domain. It takes vCenter 8.0.2.")
            .attribute("domain_admin_user", TEXT, "A user who may join it to the domain.")
            .attribute("domain_admin_password", TEXT.asSensitive(), "That user's password.")
            .attribute("full_name", defaultingTo(Value.of("Administrator")).replacing(), "The registered owner.")
            .attribute(
                    "organization_name",
                    defaultingTo(Value.of("Managed by Terraform")).replacing(),
                    "The registered organisation.")
            .attribute("product_key", TEXT.asSensitive(), "The licence key.")
            .attribute("time_zone", SettingsSchema.number(85, 0).replacing(), "Microsoft's index of its time zone.")
            .attribute(
                    "auto_logon",
                    optionalOf(Type.BOOL).replacing(),
                    "Whether the administrator is logged on at the start.")
            .attribute("auto_logon_count", SettingsSchema.number(1, 0).replacing(), "How many times.")
            .attribute("run_once_command_list", TEXTS, "Commands for the first logon.")
            .atMostOneOf("workgroup", "join_domain")
            .rule(Rules.needs("join_domain", "domain_admin_user"))
            .rule(Rules.needs("join_domain", "domain_admin_password"))
            .rule(Rules.needs("domain_ou", "join_domain"))
            .build();

    private static final BlockSchema ADDRESSES = new BlockBuilder()
            .attribute("ipv4_address", address(true), "A fixed address. Without one the adapter uses DHCP.")
            .attribute("ipv4_netmask", optionalOf(Type.NUMBER).between(0, 32).replacing(), "The length of its prefix.")
            .attribute("ipv6_address", address(false), "A fixed IPv6 address.")
            .attribute("ipv6_netmask", optionalOf(Type.NUMBER).between(0, 128).replacing(), "The length of its prefix.")
            .attribute("dns_server_list", TEXTS, "The adapter's name servers, on Windows.")
            .attribute("dns_domain", TEXT, "The adapter's DNS suffix, on Windows.")
            .rule(Rules.needs("ipv4_address", "ipv4_netmask"))
            .rule(Rules.needs("ipv6_address", "ipv6_netmask"))
            .build();

    private static final BlockSchema CUSTOMIZE = new BlockBuilder()
            .attribute("timeout", WAIT, WAIT_MEANING)
            .attribute("ipv4_gateway", address(true), "The default gateway, for the adapters in whose network it is.")
            .attribute("ipv6_gateway", address(false), "The same for IPv6.")
            .attribute("dns_server_list", TEXTS, "The name servers, on Linux.")
            .attribute("dns_suffix_list", TEXTS, "The domains to search.")
            .attribute("windows_sysprep_text", TEXT.asSensitive(), "A whole Sysprep answer file.")
            .block("linux_options", NestedSchema.atMostOne(LINUX).replacing(), "The identity of a Linux guest.")
            .block("windows_options", NestedSchema.atMostOne(WINDOWS).replacing(), "The identity of a Windows guest.")
            .block(
                    "network_interface",
                    NestedSchema.many(NestedSchema.Nesting.LIST, ADDRESSES).replacing(),
                    "One for each of the machine's adapters, in the same order. An adapter without one uses DHCP.")
            .exactlyOneOf("linux_options", "windows_options", "windows_sysprep_text")
            .build();

    private static final BlockSchema STORED = new BlockBuilder()
            .attribute("id", requiredOf(Type.STRING).replacing(), "The specification's name.")
            .attribute("timeout", WAIT, WAIT_MEANING)
            .build();

    static final BlockSchema BLOCK = new BlockBuilder()
            .attribute("template_uuid", requiredOf(Type.STRING).replacing(), "The template or machine to clone.")
            .attribute(
                    "linked_clone",
                    optionalOf(Type.BOOL).replacing(),
                    "Shares the disks of the template's current snapshot, in place of copying them.")
            .attribute("timeout", defaultingTo(Value.of(30)).between(10, 720), "The minutes that the cloning may take.")
            .block(
                    "customize",
                    NestedSchema.atMostOne(CUSTOMIZE).replacing(),
                    "Gives the guest its own name and addresses.")
            .block(
                    "customization_spec",
                    NestedSchema.atMostOne(STORED).replacing(),
                    "Does so by a specification that is stored in vCenter.")
            .atMostOneOf("customize", "customization_spec")
            .unsupported("ovf_network_map ovf_storage_map")
            .build();

    private CloneSchema() {}

    /** vCenter finds a wrong count only after the cloning. */
    static Optional<ArgumentRules.Violation> checkAdapters(Attributes machine) {
        int adapters = machine.blocks("network_interface").size();
        return machine.block("clone")
                .flatMap(clone -> clone.block("customize"))
                .filter(customize -> machine.get("network_interface").isKnown()
                        && customize.get("network_interface").isKnown())
                .map(customize -> customize.blocks("network_interface").size())
                .filter(customised -> customised > adapters)
                .flatMap(customised -> Rules.violation(
                        "clone",
                        "customize has " + customised + " network_interface blocks, and the machine only " + adapters
                                + "."));
    }

    private static AttributeSchema hostName(int longest) {
        Pattern form = Pattern.compile("[A-Za-z0-9-]{1," + longest + "}");
        return requiredOf(Type.STRING)
                .replacing()
                .checked(
                        name -> form.matcher(name.asString()).matches(),
                        "must be up to " + longest + " letters, digits and hyphens");
    }

    private static AttributeSchema address(boolean v4) {
        return TEXT.checked(
                text -> text.asString().isEmpty()
                        || (!text.asString().contains("/")
                                && IpAddress.parse(text.asString())
                                        .filter(parsed -> parsed.isV4() == v4)
                                        .isPresent()),
                "must be an " + (v4 ? "IPv4" : "IPv6") + " address");
    }
}
