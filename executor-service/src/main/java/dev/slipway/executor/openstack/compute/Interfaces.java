package dev.slipway.executor.openstack.compute;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.openstack.access.Matches;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.networking.Neutron;
import dev.slipway.executor.openstack.networking.Port;
import dev.slipway.executor.provider.ProviderException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** An instance's {@code network} blocks, and the access addresses that follow from them. */
final class Interfaces {
    static final String BLOCK = "network";
    private static final String V4 = "fixed_ip_v4";
    private static final String V6 = "fixed_ip_v6";

    private Interfaces() {}

    /** Gives each block its network's id, and checks what Nova would ignore. */
    static void resolve(Region region, Attributes object, Call call) {
        if (!object.has(BLOCK)) {
            return;
        }
        Neutron neutron = Neutron.of(region);
        List<Attributes> blocks = object.blocks(BLOCK);
        for (Attributes block : blocks) {
            if (block.has("port")) {
                Port port = Matches.only(
                        neutron.port(block.string("port"), call).stream().toList(),
                        "port \"" + block.string("port") + "\"",
                        Port::id,
                        "");
                if (!block.findString("uuid").orElse(port.networkId()).equals(port.networkId())
                        || !Stream.of(V4, V6)
                                .flatMap(name -> block.findString(name).stream())
                                .allMatch(port::has)) {
                    throw new ProviderException(
                            "invalid_argument",
                            "The port " + port.id()
                                    + " is not on the network, or has not the address, that its network block names.");
                }
            } else if (block.has(V4) && block.has(V6)) {
                throw new ProviderException(
                        "invalid_argument",
                        "Nova takes one fixed address for an interface. Set fixed_ip_v4 or fixed_ip_v6, or attach a port that has both.");
            } else if (!block.has("uuid")) {
                block.set("uuid", neutron.networkId(block.string("name"), call));
            }
        }
        object.setBlocks(BLOCK, blocks);
    }

    /** For a server that is still being built, whose blocks have nothing yet but what was configured. */
    static void expectAddresses(Attributes planned) {
        List<Attributes> blocks = planned.blocks(BLOCK);
        for (Attributes block : blocks) {
            Stream.of("uuid", "name", "port", "mac", V4, V6)
                    .filter(name -> !block.has(name))
                    .forEach(block::setUnknown);
        }
        if (blocks.isEmpty()) {
            planned.setUnknown(BLOCK);
        } else {
            planned.setBlocks(BLOCK, blocks);
        }
    }

    /** With no blocks, each port gets one. Otherwise a port that was attached later is left out, and so is a block whose port has gone. */
    static void read(Region region, Server server, Attributes object, Call call) {
        Neutron neutron = Neutron.of(region);
        List<String> macs = server.addresses().values().stream()
                .flatMap(List::stream)
                .map(Server.Address::mac)
                .toList();
        List<Port> ports = new ArrayList<>(neutron.portsOf(server.id(), call));
        ports.sort(Comparator.comparingInt(
                        (Port port) -> macs.contains(port.macAddress()) ? macs.indexOf(port.macAddress()) : macs.size())
                .thenComparing(Port::id));
        List<Attributes> blocks = object.has(BLOCK)
                ? object.blocks(BLOCK)
                : ports.stream()
                        .map(port ->
                                object.newBlock(BLOCK).set("port", port.id()).set("access_network", false))
                        .toList();
        Map<Integer, Port> matched = match(blocks, ports);
        List<Attributes> read = new ArrayList<>();
        matched.forEach((index, port) -> {
            Attributes block = blocks.get(index);
            read.add(block.set("port", port.id())
                    .set("uuid", port.networkId())
                    .set("mac", port.macAddress())
                    .set(
                            "name",
                            block.findString("name")
                                    .or(() -> neutron.networkName(port.networkId(), call))
                                    .orElse(""))
                    .set(V4, port.address(4, block.string(V4)))
                    .set(V6, port.address(6, block.string(V6))));
        });
        object.setBlocks(BLOCK, read)
                .set("access_ip_v4", access(read, V4).orElse(server.accessIpv4()))
                .set("access_ip_v6", access(read, V6).orElse(server.accessIpv6()));
    }

    /** By the blocks' positions. The surest matches come first, since several blocks may name one network. */
    private static Map<Integer, Port> match(List<Attributes> blocks, List<Port> ports) {
        List<BiPredicate<Attributes, Port>> tests = List.of(
                (block, port) -> port.id().equals(block.string("port"))
                        || port.macAddress().equals(block.string("mac")),
                (block, port) -> port.networkId().equals(block.string("uuid"))
                        && (port.has(block.string(V4)) || port.has(block.string(V6))),
                (block, port) -> port.networkId().equals(block.string("uuid")));
        Map<Integer, Port> matched = new TreeMap<>();
        for (BiPredicate<Attributes, Port> test : tests) {
            for (int index = 0; index < blocks.size(); index++) {
                for (Port port : ports) {
                    if (!matched.containsKey(index)
                            && !matched.containsValue(port)
                            && test.test(blocks.get(index), port)) {
                        matched.put(index, port);
                    }
                }
            }
        }
        return matched;
    }

    private static Optional<String> access(List<Attributes> blocks, String address) {
        return Stream.concat(blocks.reversed().stream().filter(block -> block.flag("access_network")), blocks.stream())
                .flatMap(block -> block.findString(address).stream())
                .findFirst();
    }
}
