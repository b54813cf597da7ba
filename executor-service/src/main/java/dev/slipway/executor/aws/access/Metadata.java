package dev.slipway.executor.aws.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Surroundings;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;

/**
 * Asks a container's agent, or EC2's metadata service, about the machine that this runs on. The SDK's providers for
 * these take their addresses from this process's environment, which on the local server is not the caller's.
 */
final class Metadata {
    private static final Pattern AGENT_HOST =
            Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]|169\\.254\\.170\\.(2|23)|\\[fd00:ec2::23]");
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final String ROLES = "meta-data/iam/security-credentials/";

    private final Settings settings;

    Metadata(Settings settings) {
        this.settings = settings;
        if (!settings.surroundings().callers() && settings.arguments().has("ec2_metadata_service_endpoint")) {
            throw Settings.invalid(
                    "A configuration may not set an executor's ec2_metadata_service_endpoint. The operator can set AWS_EC2_METADATA_SERVICE_ENDPOINT.");
        }
    }

    Optional<AwsCredentialsProvider> container() {
        Surroundings surroundings = settings.surroundings();
        String source = "The container's credentials endpoint";
        return surroundings
                .variable("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI")
                .map(path -> "http://169.254.170.2" + path)
                .or(() -> surroundings.variable("AWS_CONTAINER_CREDENTIALS_FULL_URI"))
                .map(written -> Settings.url(written, "http", source))
                .map(url -> {
                    if (!url.getScheme().equals("https")
                            && !AGENT_HOST.matcher(url.getHost()).matches()) {
                        throw Settings.invalid(source
                                + " must use https, or be on loopback or at the address of ECS's or EKS's agent.");
                    }
                    return new Renewing(
                            call -> Keys.fromJson(ask(call, source, "GET", url, containerHeaders()), source));
                });
    }

    /** Absent when it is turned off. */
    Optional<URI> service() {
        Attributes arguments = settings.arguments();
        boolean disabled = settings.surroundings()
                .variable("AWS_EC2_METADATA_DISABLED")
                .filter(Boolean::parseBoolean)
                .isPresent();
        if (arguments.findFlag("skip_metadata_api_check").orElse(disabled)
                || (disabled && !settings.surroundings().callers())) {
            return Optional.empty();
        }
        boolean ipv6 = setting("ec2_metadata_service_endpoint_mode")
                .filter("IPv6"::equalsIgnoreCase)
                .isPresent();
        String address = setting("ec2_metadata_service_endpoint").orElse(ipv6 ? "[fd00:ec2::254]" : "169.254.169.254");
        return Optional.of(Settings.url(address, "http", "The endpoint of the metadata service")
                .resolve("/latest/"));
    }

    Optional<AwsCredentialsProvider> instance() {
        return service()
                .map(base -> new Renewing(call -> {
                    try {
                        Map<String, String> headers = token(base, call);
                        String role = askService(call, "GET", base.resolve(ROLES), headers)
                                .lines()
                                .findFirst()
                                .orElse("");
                        return Keys.fromJson(
                                askService(call, "GET", base.resolve(ROLES + URLEncoder.encode(role, UTF_8)), headers),
                                "EC2's metadata service");
                    } catch (ProviderException e) {
                        throw Keys.missing(CredentialChain.NONE + " " + e.getMessage());
                    }
                }));
    }

    Optional<String> region(Call call) {
        try {
            return service()
                    .map(base ->
                            askService(call, "GET", base.resolve("meta-data/placement/region"), token(base, call)));
        } catch (ProviderException notOnEc2) {
            return Optional.empty();
        }
    }

    private Optional<String> setting(String name) {
        return settings.arguments()
                .findString(name)
                .or(() -> settings.inherited("AWS_" + name.toUpperCase(Locale.ROOT), name));
    }

    private Map<String, String> containerHeaders() {
        Surroundings surroundings = settings.surroundings();
        return surroundings
                .variable("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE")
                .map(file -> Settings.read(surroundings.path(file), "the container's token"))
                .or(() -> surroundings.variable("AWS_CONTAINER_AUTHORIZATION_TOKEN"))
                .map(token -> Map.of("Authorization", token.strip()))
                .orElse(Map.of());
    }

    private static Map<String, String> token(URI base, Call call) {
        return Map.of(
                "X-aws-ec2-metadata-token",
                askService(
                        call, "PUT", base.resolve("api/token"), Map.of("X-aws-ec2-metadata-token-ttl-seconds", "300")));
    }

    private static String askService(Call call, String method, URI url, Map<String, String> headers) {
        return ask(call, "EC2's metadata service", method, url, headers);
    }

    private static String ask(Call call, String source, String method, URI url, Map<String, String> headers) {
        if (headers.values().stream().anyMatch(value -> value.chars().anyMatch(Character::isISOControl))) {
            throw Keys.missing(source + " cannot be sent a token with a line break in it.");
        }
        return call.retry(
                PATIENCE,
                failure -> failure instanceof ProviderException known && known.status() == StepStatus.INTERRUPTED,
                () -> {
                    try {
                        HttpURLConnection connection =
                                (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
                        try {
                            connection.setRequestMethod(method);
                            connection.setConnectTimeout(1000);
                            connection.setReadTimeout(5000);
                            connection.setInstanceFollowRedirects(false);
                            headers.forEach(connection::setRequestProperty);
                            int status = connection.getResponseCode();
                            if (status != 200) {
                                String message = source + " answered with status " + status + ".";
                                throw status == 429 || status >= 500
                                        ? ProviderException.uncertain("aws_credentials", message)
                                        : Keys.missing(message);
                            }
                            return new String(connection.getInputStream().readNBytes(64 * 1024), UTF_8).strip();
                        } finally {
                            connection.disconnect();
                        }
                    } catch (IOException e) {
                        throw ProviderException.uncertain(
                                "aws_credentials", source + " did not answer: " + e.getMessage() + ".");
                    }
                });
    }
}
