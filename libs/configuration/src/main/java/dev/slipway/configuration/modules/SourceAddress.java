package dev.slipway.configuration.modules;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.function.SlashPaths;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code source} of a module block. It may hold a password, so no message quotes a remote one. */
public record SourceAddress(String text, SourceRange range) {
    private static final Pattern LOCAL = Pattern.compile("\\.\\.?(?:[/\\\\].*)?", Pattern.DOTALL);
    private static final Pattern REGISTRY = Pattern.compile(
            "(?!github\\.com/|bitbucket\\.org/)(?:[^/:@]++(?::\\d++)?/)?[\\w-]++/[\\w-]++/\\w++(?://.*)?");
    private static final Pattern PREAMBLE = Pattern.compile(
            "^(?:\\w++::)?(?:[\\w+]++://)?(?:[^/@]++@)?(?:registry\\.(?:terraform\\.io|opentofu\\.org)/)?");
    private static final Pattern BUCKET = Pattern.compile("^([^/]+)\\.(s3[^/]*\\.amazonaws\\.com)/");

    public boolean isLocal() {
        return LOCAL.matcher(text).matches();
    }

    public boolean isRegistry() {
        return !isLocal() && REGISTRY.matcher(text).matches();
    }

    /** Whether it is neither a path nor anything that could be downloaded, as when {@code ./} is forgotten. */
    boolean isBareName() {
        return !isLocal()
                && !isRegistry()
                && text.chars().noneMatch(character -> character == ':')
                && !text.startsWith("/")
                && !text.split("/", -1)[0].matches(".+\\..+");
    }

    /** The download is recorded under the full form of a shorthand, so both are reduced to what they share. */
    boolean means(String recorded) {
        return essence(text).equals(essence(recorded));
    }

    private static String essence(String address) {
        String[] pathAndQuery = address.split("\\?", 2);
        String path = PREAMBLE.matcher(pathAndQuery[0].toLowerCase(Locale.ROOT)).replaceFirst("");
        path = BUCKET.matcher(path).replaceFirst("$2/$1/").replace(':', '/').replaceAll("\\.git(?=/|$)", "");
        String query = pathAndQuery.length == 1
                ? ""
                : Stream.of(pathAndQuery[1].split("&", -1))
                        .map(parameter -> parameter
                                .replace("%2F", "/")
                                .replace("%2B", "+")
                                .replace("%3D", "="))
                        .sorted()
                        .collect(Collectors.joining("&"));
        return SlashPaths.clean("/" + path) + "?" + query;
    }

    @Override
    public String toString() {
        return isLocal() ? text : "a remote source";
    }
}
