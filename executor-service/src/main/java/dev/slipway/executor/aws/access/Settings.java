package dev.slipway.executor.aws.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Surroundings;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.regions.Region;

/** Finds each setting in the {@code provider} block, or else in a variable, or else in the profile. */
record Settings(Attributes arguments, Surroundings surroundings, Profiles profiles) {
    private static final Pattern REGION = Pattern.compile("[a-z]{2,4}(-[a-z]+)+-\\d+");
    private static final Pattern HOST_LABEL = Pattern.compile("[A-Za-z0-9][A-Za-z0-9-]{0,62}");
    private static final int USUAL_RETRIES = 25;

    Settings(Attributes arguments, Surroundings surroundings) {
        this(arguments, surroundings, Profiles.load(arguments, surroundings));
    }

    Optional<String> region() {
        return arguments
                .findString("region")
                .or(() -> surroundings.variable("AWS_REGION", "AWS_DEFAULT_REGION"))
                .or(() -> profiles.property("region"));
    }

    /** A region becomes part of a host's name. */
    Region checked(String region) {
        if (!(arguments.flag("skip_region_validation") ? HOST_LABEL : REGION)
                .matcher(region)
                .matches()) {
            throw invalid("\"" + region + "\" is not the name of an AWS region, such as \"eu-west-1\".");
        }
        return Region.of(region);
    }

    int retries() {
        return arguments
                .findNumber("max_retries")
                .map(Long::intValue)
                .or(() -> inherited("AWS_MAX_ATTEMPTS", "max_attempts")
                        .map(attempts -> positive(attempts, "AWS_MAX_ATTEMPTS or max_attempts") - 1))
                .orElse(USUAL_RETRIES);
    }

    URI endpoint(Service service, Region region) {
        return arguments.blocks("endpoints").stream()
                .flatMap(block -> block.findString(service.argument).stream())
                .findFirst()
                .or(() -> inheritedEndpoint(service))
                .map(written -> url(written, "https", "The endpoint of " + service.title))
                .orElseGet(
                        () -> service.usualEndpoint(region, flag("use_fips_endpoint"), flag("use_dualstack_endpoint")));
    }

    /** The argument, if any, by which the configuration decides who gets its requests. */
    Optional<String> diversion() {
        Stream<String> servers =
                Stream.of("endpoints", "http_proxy", "https_proxy", "no_proxy").filter(arguments::has);
        Stream<String> trust = Stream.of("insecure").filter(arguments::flag);
        Stream<String> regions = Stream.of("region", "sts_region")
                .filter(name -> arguments.has(name)
                        && !REGION.matcher(arguments.string(name)).matches());
        return Stream.of(servers, trust, regions).flatMap(names -> names).findFirst();
    }

    Optional<String> inherited(String variable, String property) {
        return surroundings.variable(variable).or(() -> profiles.property(property));
    }

    static ProviderException invalid(String message) {
        return new ProviderException("aws_settings", message);
    }

    static Path named(Surroundings surroundings, String written, String argument) {
        try {
            return surroundings.named(written, argument);
        } catch (FailureException e) {
            throw new ProviderException(e.code(), e.getMessage());
        }
    }

    static String read(Path file, String what) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw invalid(
                    "Cannot read " + what + " from " + file + (Files.exists(file) ? "." : ", which does not exist."));
        }
    }

    static int positive(String text, String name) {
        if (!text.matches("[1-9]\\d{0,8}")) {
            throw invalid(name + " must be a positive whole number, but it is \"" + text + "\".");
        }
        return Integer.parseInt(text);
    }

    /** The message leaves out the text, which may hold a password. */
    static URI url(String written, String usualScheme, String what) {
        ProviderException refusal = invalid(what + " must be an http or https URL.");
        try {
            URI url = new URI(written.contains("://") ? written : usualScheme + "://" + written);
            if (url.getHost() == null
                    || url.getPort() > 65535
                    || !List.of("http", "https").contains(url.getScheme())) {
                throw refusal;
            }
            return url;
        } catch (URISyntaxException e) {
            throw refusal;
        }
    }

    private boolean flag(String name) {
        return arguments
                .findFlag(name)
                .or(() ->
                        inherited("AWS_" + name.toUpperCase(Locale.ROOT), name).map(Boolean::parseBoolean))
                .orElse(false);
    }

    private Optional<String> inheritedEndpoint(Service service) {
        if (inherited("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "ignore_configured_endpoint_urls")
                .filter(Boolean::parseBoolean)
                .isPresent()) {
            return Optional.empty();
        }
        return surroundings
                .variable("AWS_ENDPOINT_URL_" + service.identifier, "AWS_ENDPOINT_URL")
                .or(() -> profiles.property("services")
                        .flatMap(name -> profiles.files().getSection("services", name))
                        .flatMap(section ->
                                section.property(service.identifier.toLowerCase(Locale.ROOT) + ".endpoint_url")))
                .or(() -> profiles.property("endpoint_url"));
    }

    @Override
    public String toString() {
        return "Settings";
    }
}
