package dev.slipway.executor.plugin.supply;

import dev.slipway.executor.control.FailureException;
import dev.slipway.hcl.value.Text;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A provider's source address. Each part is safe as the name of a directory, and in a URL. */
public record Source(String host, String namespace, String type) {
    private static final List<String> PUBLIC_HOSTS = List.of("registry.terraform.io", "registry.opentofu.org");
    private static final String NAME = "([a-z0-9][a-z0-9_-]{0,127}+)";
    private static final Pattern FORM =
            Pattern.compile("([a-z0-9][a-z0-9.-]{0,252}+(?::\\d{1,5}+)?)/" + NAME + "/" + NAME);

    static Source parse(String address) throws FailureException {
        Matcher parts = FORM.matcher(address);
        if (!parts.matches()) {
            throw new FailureException(
                    Supply.MISSING, Text.quote(address) + " is not a source address such as hashicorp/random.");
        }
        return new Source(parts.group(1), parts.group(2), parts.group(3));
    }

    /** Itself, and then itself in the other public registry. */
    List<Source> aliases() {
        return Stream.concat(Stream.of(host), isPublic() ? PUBLIC_HOSTS.stream() : Stream.empty())
                .distinct()
                .map(each -> new Source(each, namespace, type))
                .toList();
    }

    /** An entry of the operator's list is {@code [[HOST/]NAMESPACE/]TYPE}, where a part may be {@code *}. */
    boolean matches(String entry) {
        List<String> parts = List.of(entry.strip().toLowerCase(Locale.ROOT).split("/", -1));
        return switch (parts.size()) {
            case 1 -> matches((parts.getFirst().equals("*") ? "*/" : "hashicorp/") + parts.getFirst());
            case 2 -> isPublic() && fits(parts.get(0), namespace) && fits(parts.get(1), type);
            case 3 ->
                aliases().stream().anyMatch(alias -> fits(parts.get(0), alias.host))
                        && fits(parts.get(1), namespace)
                        && fits(parts.get(2), type);
            default -> false;
        };
    }

    String address() {
        return host + "/" + namespace + "/" + type;
    }

    /** How the names of its program and of its archives begin. */
    String program() {
        return "terraform-provider-" + type;
    }

    @Override
    public String toString() {
        return isPublic() ? namespace + "/" + type : address();
    }

    private boolean isPublic() {
        return PUBLIC_HOSTS.contains(host);
    }

    private static boolean fits(String pattern, String part) {
        return pattern.equals("*") || pattern.equals(part);
    }
}
