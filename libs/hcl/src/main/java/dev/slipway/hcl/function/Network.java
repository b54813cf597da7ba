package dev.slipway.hcl.function;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A CIDR prefix. It does its own parsing, because {@code InetAddress} would look up text that is not an address.
 *
 * @param length the number of fixed leading bits
 * @param bits the width of an address
 */
record Network(BigInteger start, int length, int bits) {
    static final int IPV4_BITS = 32;

    private static final int IPV6_BITS = 128;
    private static final int GROUPS = 8;

    static Optional<Network> parse(String text) {
        String[] parts = text.split("/", 3);
        int bits = text.contains(":") ? IPV6_BITS : IPV4_BITS;
        int length = parts.length == 2 ? number(parts[1], 10, bits) : -1;
        if (length < 0) {
            return Optional.empty();
        }
        return (bits == IPV4_BITS ? join(List.of(parts[0].split("\\.", 5)), 4, 10, 8) : parseIpv6(parts[0]))
                .map(address -> new Network(address, length, bits).at(address));
    }

    /** The prefix of this length that contains an address. */
    Network at(BigInteger address) {
        return new Network(address.shiftRight(bits - length).shiftLeft(bits - length), length, bits);
    }

    BigInteger size() {
        return BigInteger.ONE.shiftLeft(bits - length);
    }

    /** The first address past this prefix. */
    BigInteger end() {
        return start.add(size());
    }

    boolean contains(BigInteger address) {
        return address.compareTo(start) >= 0 && address.compareTo(end()) < 0;
    }

    /** An address of this prefix's family; IPv6 in the short form of RFC 5952. */
    String format(BigInteger address) {
        if (bits == IPV4_BITS) {
            return String.join(".", split(address, 4, 10, 8));
        }
        List<String> groups = split(address, GROUPS, 16, 16);
        for (int run = GROUPS; run >= 2; run--) {
            int found = Collections.indexOfSubList(groups, Collections.nCopies(run, "0"));
            if (found >= 0) {
                return String.join(":", groups.subList(0, found)) + "::"
                        + String.join(":", groups.subList(found + run, GROUPS));
            }
        }
        return String.join(":", groups);
    }

    @Override
    public String toString() {
        return format(start) + "/" + length;
    }

    private static Optional<BigInteger> parseIpv6(String text) {
        int lastGroup = text.lastIndexOf(':') + 1;
        if (text.indexOf('.', lastGroup) >= 0) {
            return join(List.of(text.substring(lastGroup).split("\\.", 5)), 4, 10, 8)
                    .flatMap(low ->
                            parseIpv6(text.substring(0, lastGroup) + "0:0").map(low::add));
        }
        int gap = text.indexOf("::");
        List<String> groups = new ArrayList<>(groups(gap < 0 ? text : text.substring(0, gap)));
        if (gap >= 0) {
            List<String> tail = groups(text.substring(gap + 2));
            groups.addAll(Collections.nCopies(Math.max(1, GROUPS - groups.size() - tail.size()), "0"));
            groups.addAll(tail);
        }
        return join(groups, GROUPS, 16, 16);
    }

    private static List<String> groups(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(":", GROUPS + 1));
    }

    private static Optional<BigInteger> join(List<String> fields, int count, int radix, int width) {
        BigInteger address = BigInteger.ZERO;
        for (String field : fields) {
            int value = number(field, radix, (1 << width) - 1);
            if (value < 0) {
                return Optional.empty();
            }
            address = address.shiftLeft(width).add(BigInteger.valueOf(value));
        }
        return fields.size() == count ? Optional.of(address) : Optional.empty();
    }

    private static List<String> split(BigInteger address, int count, int radix, int width) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> Integer.toString(
                        address.shiftRight((count - i) * width).intValue() & ((1 << width) - 1), radix))
                .toList();
    }

    /** -1 if the text is not a number up to {@code most}. Leading zeros do not mean octal. */
    private static int number(String text, int radix, int most) {
        boolean digits = !text.isEmpty()
                && text.length() < 8
                && text.chars().allMatch(digit -> digit < 0x80 && Character.digit(digit, radix) >= 0);
        return digits && Integer.parseInt(text, radix) <= most ? Integer.parseInt(text, radix) : -1;
    }
}
