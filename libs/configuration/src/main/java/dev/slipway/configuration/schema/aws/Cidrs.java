package dev.slipway.configuration.schema.aws;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Networks as a security group's rules name them. */
public final class Cidrs {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern CIDR =
            Pattern.compile("(" + OCTET + "(?:\\." + OCTET + "){3}|[0-9A-Fa-f]*:[0-9A-Fa-f:.]*)/(\\d{1,3})");

    private Cidrs() {}

    /** One spelling for each network. It is absent for anything else, such as an address with bits beyond its prefix. */
    public static Optional<String> canonical(String text) {
        Matcher cidr = CIDR.matcher(text);
        if (!cidr.matches()) {
            return Optional.empty();
        }
        try {
            // Only literals get here, and the brackets make sure of it, so nothing is looked up.
            InetAddress address = InetAddress.getByName(text.contains(":") ? "[" + cidr.group(1) + "]" : cidr.group(1));
            int prefix = Integer.parseInt(cidr.group(2));
            int hostBits = address.getAddress().length * 8 - prefix;
            int lowest = new BigInteger(1, address.getAddress()).getLowestSetBit();
            return hostBits >= 0 && (lowest < 0 || lowest >= hostBits)
                    ? Optional.of(address.getHostAddress() + "/" + prefix)
                    : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }
}
