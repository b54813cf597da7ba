package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Functions on IPv4 and IPv6 address ranges. */
final class NetworkFunctions {
    private NetworkFunctions() {}

    static Builtin define(String name) {
        Parameter prefix = Parameter.STRING;
        Parameter number = Parameter.NUMBER;
        return switch (name) {
            case "cidrhost" -> Builtin.of(Type.STRING, NetworkFunctions::host, prefix, number);
            case "cidrnetmask" -> Builtin.of(Type.STRING, NetworkFunctions::netmask, prefix);
            case "cidrsubnet" -> Builtin.of(Type.STRING, NetworkFunctions::subnet, prefix, number, number);
            case "cidrsubnets" ->
                Builtin.of(Type.list(Type.STRING), NetworkFunctions::subnets, prefix, number)
                        .takingAtLeast(1);
            case "cidrcontains" -> Builtin.of(Type.BOOL, NetworkFunctions::contains, prefix, prefix);
            default -> throw Functions.notInFamily(name);
        };
    }

    private static Network network(Arguments arguments) {
        return Network.parse(arguments.string(0))
                .orElseThrow(() -> new FunctionException(
                        0, arguments.quote(arguments.string(0)) + " is not a CIDR prefix, such as \"10.0.0.0/16\""));
    }

    private static Value host(Arguments arguments) {
        Network network = network(arguments);
        BigInteger number = arguments.whole(1);
        BigInteger address = number.signum() < 0
                ? network.end().add(number)
                : network.start().add(number);
        if (!network.contains(address)) {
            throw new FunctionException(1, "the prefix has no room for a host with that number");
        }
        return Value.of(network.format(address));
    }

    private static Value netmask(Arguments arguments) {
        Network network = network(arguments);
        if (network.bits() != Network.IPV4_BITS) {
            throw new FunctionException(0, "only an IPv4 prefix has a netmask");
        }
        return Value.of(network.format(BigInteger.ONE.shiftLeft(network.bits()).subtract(network.size())));
    }

    private static Value subnet(Arguments arguments) {
        Network network = network(arguments);
        Network first = extend(network, arguments, 1, -network.length());
        if (first.length() < network.length()) {
            return widened(network, first, arguments.whole(2));
        }
        BigInteger start = network.start().add(first.size().multiply(arguments.whole(2)));
        if (!network.contains(start)) {
            throw new FunctionException(2, "the added bits have no room for a subnet with that number");
        }
        return Value.of(first.at(start).toString());
    }

    /** Negative bits shorten the prefix. Terraform then sets the number's bits in the address, and clears none. */
    private static Value widened(Network network, Network wider, BigInteger number) {
        BigInteger address = network.start().or(wider.size().multiply(number));
        if (number.signum() < 0 || address.bitLength() > network.bits()) {
            throw new FunctionException(2, "an address has no room for a subnet with that number");
        }
        return Value.of(network.format(address) + "/" + wider.length());
    }

    private static Value subnets(Arguments arguments) {
        Network network = network(arguments);
        List<String> subnets = new ArrayList<>();
        BigInteger free = network.start();
        for (int i = 1; i < arguments.size(); i++) {
            Network shape = extend(network, arguments, i, 1);
            Network subnet = shape.at(free.add(shape.size()).subtract(BigInteger.ONE));
            if (!network.contains(subnet.start())) {
                throw new FunctionException(i, "the prefix has no room left for a subnet of that size");
            }
            subnets.add(subnet.toString());
            free = subnet.end();
        }
        return Value.listOfStrings(subnets);
    }

    private static Network extend(Network network, Arguments arguments, int position, int least) {
        int added = arguments.clampedInt(position);
        if (added < least || added > network.bits() - network.length()) {
            throw new FunctionException(
                    position,
                    least > 0 && added < least
                            ? "at least one bit must be added"
                            : "the added bits must keep the prefix within " + network.bits() + " bits");
        }
        return new Network(network.start(), network.length() + added, network.bits());
    }

    private static Value contains(Arguments arguments) {
        Network outer = network(arguments);
        String text = arguments.string(1);
        Network inner = Network.parse(text.contains("/") ? text : text + (text.contains(":") ? "/128" : "/32"))
                .filter(network -> network.bits() == outer.bits())
                .orElseThrow(() -> new FunctionException(
                        1, arguments.quote(text) + " is not an address or prefix of the same family as the first"));
        return Value.of(outer.contains(inner.start()) && inner.length() >= outer.length());
    }
}
