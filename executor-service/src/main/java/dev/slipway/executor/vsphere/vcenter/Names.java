package dev.slipway.executor.vsphere.vcenter;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names in vCenter's inventory, in which {@code %}, {@code /} and the backslash are escaped. */
public final class Names {
    private static final Pattern ESCAPE = Pattern.compile("(?i)%(25|2f|5c)");

    private Names() {}

    /** What is escaped already stays as it is, since Terraform's users have to write it so. */
    public static String escape(String name) {
        return name.replaceAll("(?i)%(?!25|2f|5c)", "%25").replace("/", "%2f").replace("\\", "%5c");
    }

    public static String unescape(String name) {
        return ESCAPE.matcher(name)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    public static boolean same(String one, String other) {
        return unescape(one).equals(unescape(other));
    }

    public static List<String> segments(String path) {
        return Stream.of(path.split("/", -1))
                .filter(segment -> !segment.isEmpty())
                .toList();
    }
}
