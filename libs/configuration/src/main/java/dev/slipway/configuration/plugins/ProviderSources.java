package dev.slipway.configuration.plugins;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.BuiltInProvider;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The source addresses of providers. */
public final class ProviderSources {
    private static final String REGISTRY = "registry.terraform.io/";
    private static final Pattern IN_CONFIGURATION = Pattern.compile("provider\\[\"([^\"]++)\"]|provider\\.([^.\\[]++)");

    private ProviderSources() {}

    /** With the host and the namespace that a short form implies. */
    public static String complete(String written) {
        // The dash is Terraform's own mark for a namespace that is not known.
        String address = written.toLowerCase(Locale.ROOT).replaceFirst("(^|/)-/", "$1hashicorp/");
        return switch (address.split("/", -1).length) {
            case 1 -> REGISTRY + "hashicorp/" + address;
            case 2 -> REGISTRY + address;
            default -> address;
        };
    }

    /** The one address by which Slipway knows a provider, in whichever of the two public registries it was named. */
    public static String canonical(String written) {
        return BuiltInProvider.at(written)
                .map(BuiltInProvider::source)
                .orElseGet(() -> complete(written).replace("registry.opentofu.org/", REGISTRY));
    }

    /** A provider configuration of any state file, as {@link Resource#provider} would spell it. */
    public static String canonicalConfiguration(String configuration) {
        int start = configuration
                .replaceFirst("^((?:module\\.[^.\\[]++\\.)*+).*", "$1")
                .length();
        Matcher provider = IN_CONFIGURATION.matcher(configuration).region(start, configuration.length());
        return provider.lookingAt()
                ? configuration.substring(0, start) + "provider[\""
                        + canonical(requireNonNullElse(provider.group(1), provider.group(2))) + "\"]"
                        + configuration.substring(provider.end())
                : configuration;
    }

    /** Without the host of a public registry. */
    public static String shortened(String source) {
        return source.replaceFirst("^registry\\.(terraform\\.io|opentofu\\.org)/", "");
    }
}
