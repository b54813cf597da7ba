package dev.slipway.configuration.schema.vsphere;

import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An address, with the length of its network's prefix. Parsing one never asks a name server. */
public record IpAddress(InetAddress address, int prefix) {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern FORM = Pattern.compile(
            "(?:(" + OCTET + "(?:\\." + OCTET + "){3})|([\\p{XDigit}]*:[\\p{XDigit}:.]+))(?:/(\\d{1,3}))?");

    /** Takes an address alone, or with a prefix length after a slash. */
    public static Optional<IpAddress> parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            return Optional.empty();
        }
        try {
            InetAddress address =
                    InetAddress.getByName(form.group(1) != null ? form.group(1) : "[" + form.group(2) + "]");
            int bits = address.getAddress().length * Byte.SIZE;
            int prefix = form.group(3) == null ? bits : Integer.parseInt(form.group(3));
            return prefix <= bits ? Optional.of(new IpAddress(address, prefix)) : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    /** Whether the first is an address whose network, of that prefix length, holds the second. */
    public static boolean shareNetwork(String address, long prefix, String other) {
        return parse(address + "/" + prefix)
                .filter(network -> network.contains(other))
                .isPresent();
    }

    public boolean isV4() {
        return address instanceof Inet4Address;
    }

    public boolean contains(String other) {
        return parse(other)
                .filter(candidate ->
                        candidate.isV4() == isV4() && network(candidate.address).equals(network(address)))
                .isPresent();
    }

    private BigInteger network(InetAddress member) {
        byte[] bytes = member.getAddress();
        return new BigInteger(1, bytes).shiftRight(bytes.length * Byte.SIZE - prefix);
    }
}
