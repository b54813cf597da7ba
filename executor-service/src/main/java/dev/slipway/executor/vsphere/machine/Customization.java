package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.IpAddress;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Faults;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import dev.slipway.hcl.value.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a {@code clone} block asks to have done to the guest. */
final class Customization {
    private Customization() {}

    /** The minutes to wait for it, if there is one. */
    static Optional<Long> timeout(Attributes object) {
        return customize(object).or(() -> stored(object)).map(block -> block.number("timeout"));
    }

    static List<String> fixedAddresses(Attributes object) {
        return customize(object).stream()
                .flatMap(block -> block.blocks("network_interface").stream())
                .flatMap(adapter ->
                        Stream.of("ipv4_address", "ipv6_address").flatMap(name -> adapter.findString(name).stream()))
                .toList();
    }

    static Optional<String> hostName(Attributes object) {
        return customize(object)
                .flatMap(block -> block.block("linux_options")
                        .map(linux -> linux.string("host_name"))
                        .or(() -> block.block("windows_options").map(windows -> windows.string("computer_name"))));
    }

    /** Has the machine, which must be off, customise its guest when it next starts. */
    static void send(Handle handle, Machine machine, Attributes object) {
        try {
            send(handle, object, Adapters.of(machine).size());
        } catch (ProviderException e) {
            // VMware's simulator goes on counting an adapter that has been replaced.
            int counted = machine.properties().all("guest.net").size();
            if (!Faults.is(e, "NicSettingMismatch")
                    || counted <= Adapters.of(machine).size()) {
                throw e;
            }
            send(handle, object, counted);
        }
    }

    /** The {@code CustomizationSpec}. Of so many adapters, those that have no block use DHCP. */
    static Optional<Xml> spec(Vcenter vcenter, Attributes object, int adapters, Call call) {
        return customize(object)
                .map(block -> written(vcenter, block, adapters))
                .or(() -> stored(object).map(block -> {
                    Xml request = Xml.method(
                                    "GetCustomizationSpec",
                                    vcenter.connection().content().ref("customizationSpecManager"))
                            .add("name", block.string("id"));
                    try {
                        return vcenter.connection().ask(request, call).child("returnval.spec");
                    } catch (ProviderException e) {
                        throw Faults.is(e, "NotFound")
                                ? new ProviderException(
                                        "not_found",
                                        "vCenter has no customisation specification " + Text.quote(block.string("id"))
                                                + ".")
                                : e;
                    }
                }));
    }

    private static void send(Handle handle, Attributes object, int adapters) {
        spec(handle.vcenter(), object, adapters, handle.call())
                .ifPresent(spec -> handle.run(
                        "customise", handle.method("CustomizeVM_Task").add(spec)));
    }

    private static Optional<Attributes> customize(Attributes object) {
        return object.block("clone").flatMap(clone -> clone.block("customize"));
    }

    private static Optional<Attributes> stored(Attributes object) {
        return object.block("clone").flatMap(clone -> clone.block("customization_spec"));
    }

    private static Xml written(Vcenter vcenter, Attributes customize, int adapters) {
        List<Attributes> blocks = new ArrayList<>(customize.blocks("network_interface"));
        while (blocks.size() < adapters) {
            blocks.add(customize.newBlock("network_interface"));
        }
        return Xml.of("spec")
                .add(customize
                        .block("linux_options")
                        .map(Customization::linux)
                        .or(() -> customize.block("windows_options").map(options -> windows(vcenter, options)))
                        .orElseGet(() -> Xml.typed("identity", "CustomizationSysprepText")
                                .add("value", customize.string("windows_sysprep_text"))))
                .add(Xml.of("globalIPSettings")
                        .addEach("dnsSuffixList", customize.strings("dns_suffix_list"))
                        .addEach("dnsServerList", customize.strings("dns_server_list")))
                .addAll(blocks.stream()
                        .map(block -> Xml.of("nicSettingMap").add(adapter(block, customize)))
                        .toList());
    }

    private static Xml linux(Attributes options) {
        return Xml.typed("identity", "CustomizationLinuxPrep")
                .add(fixedName("hostName", options.string("host_name")))
                .add("domain", options.string("domain"))
                .addUnlessEmpty("timeZone", options.string("time_zone"))
                .add("hwClockUTC", options.flag("hw_clock_utc"))
                .addUnlessEmpty("scriptText", options.string("script_text"));
    }

    private static Xml windows(Vcenter vcenter, Attributes options) {
        if (options.has("domain_ou")) {
            vcenter.require("8.0.2", "domain_ou");
        }
        List<String> commands = options.strings("run_once_command_list");
        return Xml.typed("identity", "CustomizationSysprep")
                .add(Xml.of("guiUnattended")
                        .addAll(password("password", options.string("admin_password")))
                        .add("timeZone", options.number("time_zone"))
                        .add("autoLogon", options.flag("auto_logon"))
                        .add("autoLogonCount", options.number("auto_logon_count")))
                .add(Xml.of("userData")
                        .add("fullName", options.string("full_name"))
                        .add("orgName", options.string("organization_name"))
                        .add(fixedName("computerName", options.string("computer_name")))
                        .add("productId", options.string("product_key")))
                .addAll(
                        commands.isEmpty()
                                ? List.of()
                                : List.of(Xml.of("guiRunOnce").addEach("commandList", commands)))
                .add(Xml.of("identification")
                        .addUnlessEmpty("joinWorkgroup", options.string("workgroup"))
                        .addUnlessEmpty("joinDomain", options.string("join_domain"))
                        .addUnlessEmpty("domainAdmin", options.string("domain_admin_user"))
                        .addAll(password("domainAdminPassword", options.string("domain_admin_password")))
                        .addUnlessEmpty("domainOU", options.string("domain_ou")));
    }

    private static Xml adapter(Attributes block, Attributes customize) {
        Xml adapter = Xml.of("adapter");
        if (block.has("ipv4_address")) {
            adapter = adapter.add(
                            Xml.typed("ip", "CustomizationFixedIp").add("ipAddress", block.string("ipv4_address")))
                    .add("subnetMask", dottedMask(block.number("ipv4_netmask")))
                    .addUnlessEmpty("gateway", gateway("ipv4", block, customize));
        } else {
            adapter = adapter.add(Xml.typed("ip", "CustomizationDhcpIpGenerator"));
        }
        if (block.has("ipv6_address")) {
            adapter = adapter.add(Xml.of("ipV6Spec")
                    .add(Xml.typed("ip", "CustomizationFixedIpV6")
                            .add("ipAddress", block.string("ipv6_address"))
                            .add("subnetMask", block.number("ipv6_netmask")))
                    .addUnlessEmpty("gateway", gateway("ipv6", block, customize)));
        }
        return adapter.addEach("dnsServerList", block.strings("dns_server_list"))
                .addUnlessEmpty("dnsDomain", block.string("dns_domain"));
    }

    private static String gateway(String family, Attributes block, Attributes customize) {
        String gateway = customize.string(family + "_gateway");
        return IpAddress.shareNetwork(block.string(family + "_address"), block.number(family + "_netmask"), gateway)
                ? gateway
                : "";
    }

    private static String dottedMask(long prefix) {
        long mask = 0xFFFFFFFFL << (32 - prefix);
        return IntStream.of(24, 16, 8, 0)
                .mapToObj(shift -> Long.toString((mask >> shift) & 0xFF))
                .collect(Collectors.joining("."));
    }

    private static Xml fixedName(String element, String name) {
        return Xml.typed(element, "CustomizationFixedName").add("name", name);
    }

    private static List<Xml> password(String element, String text) {
        return text.isEmpty()
                ? List.of()
                : List.of(Xml.of(element).add("value", text).add("plainText", true));
    }
}
