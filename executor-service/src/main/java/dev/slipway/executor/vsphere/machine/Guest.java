package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.IpAddress;
import dev.slipway.executor.vsphere.soap.Xml;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What VMware Tools report from inside a machine. */
record Guest(Xml info) {
    /** @param routable whether a default gateway is in its network */
    record Address(String text, boolean routable) {}

    boolean toolsRun() {
        return info.text("toolsRunningStatus").equals("guestToolsRunning");
    }

    String hostName() {
        return info.text("hostName");
    }

    /** Whether it goes by this name, with or without a domain. */
    boolean isNamed(String name) {
        return hostName().split("\\.", 2)[0].equalsIgnoreCase(name);
    }

    /** By adapter, and IPv4 first. Interfaces of the guest's own making, such as Docker's bridge, come last. */
    List<Address> adapterAddresses() {
        List<String> gateways = info.all("ipStack.ipRouteConfig.ipRoute").stream()
                .filter(route -> route.number("prefixLength") == 0)
                .map(route -> route.text("gateway.ipAddress"))
                .toList();
        return info.all("net").stream()
                .sorted(Comparator.comparingLong(adapter ->
                        adapter.number("deviceConfigId") < 0 ? Long.MAX_VALUE : adapter.number("deviceConfigId")))
                .flatMap(adapter -> adapter.all("ipConfig.ipAddress").stream()
                        .sorted(Comparator.comparing(
                                address -> address.text("ipAddress").contains(":"))))
                .map(address -> new Address(
                        address.text("ipAddress"),
                        gateways.stream()
                                .anyMatch(gateway -> IpAddress.shareNetwork(
                                        address.text("ipAddress"), address.number("prefixLength"), gateway))))
                .toList();
    }

    /** Old tools report no adapters, but only one address. */
    List<Address> addresses() {
        List<Address> all = adapterAddresses();
        return all.isEmpty() && !info.text("ipAddress").isEmpty()
                ? List.of(new Address(info.text("ipAddress"), false))
                : all;
    }

    boolean hasAnyOf(List<String> wanted) {
        return addresses().stream().anyMatch(address -> isAmong(address, wanted));
    }

    /** The addresses that a provisioner could dial, the best first. */
    static List<Address> usable(List<Address> addresses, List<String> fixed, List<String> ignored) {
        return addresses.stream()
                .filter(address -> !isAmong(address, ignored) && (isAmong(address, fixed) || isOrdinary(address)))
                .sorted(Comparator.comparing((Address address) -> !address.routable())
                        .thenComparing(address -> address.text().contains(":"))
                        .thenComparing(address -> !isAmong(address, fixed)))
                .toList();
    }

    /** A guest that reports nothing, because it is off, keeps the default address that it had. */
    void read(Attributes object, List<String> fixed, List<String> ignored) {
        object.setStrings(
                "guest_ip_addresses", addresses().stream().map(Address::text).toList());
        usable(addresses(), fixed, ignored).stream()
                .findFirst()
                .ifPresent(best -> object.set("default_ip_address", best.text()));
    }

    /** A sentence or two for someone who has waited in vain. */
    String describe() {
        String tools = "VMware Tools are " + (toolsRun() ? "running" : "not running")
                + Stream.of("toolsRunningStatus", "toolsStatus", "toolsVersionStatus2")
                        .map(info::text)
                        .filter(status -> !status.isEmpty())
                        .collect(Collectors.joining(", ", " (", ")."));
        List<Address> addresses = addresses();
        return tools + " The guest reports " + (hostName().isEmpty() ? "no name" : "the name " + hostName()) + " and "
                + (addresses.isEmpty()
                        ? "no address"
                        : addresses.stream().map(Address::text).collect(Collectors.joining(", ", "the addresses ", "")))
                + (addresses.isEmpty() || addresses.stream().anyMatch(Address::routable)
                        ? "."
                        : ", with no default gateway.");
    }

    private static boolean isAmong(Address address, List<String> ranges) {
        return ranges.stream()
                .flatMap(range -> IpAddress.parse(range).stream())
                .anyMatch(range -> range.contains(address.text()));
    }

    private static boolean isOrdinary(Address address) {
        return IpAddress.parse(address.text())
                .map(IpAddress::address)
                .filter(ip -> !ip.isLoopbackAddress()
                        && !ip.isLinkLocalAddress()
                        && !ip.isMulticastAddress()
                        && !ip.isAnyLocalAddress())
                .isPresent();
    }
}
