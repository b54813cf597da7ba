package dev.slipway.executor.openstack.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.crypto.Pem;
import dev.slipway.executor.cloud.Tls;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.workplace.Surroundings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** How to reach a cloud and log in, gathered from a {@code provider} block, {@code clouds.yaml} and the variables. */
final class Settings {
    static final String CODE = "openstack_settings";

    private final Attributes block;
    private final Surroundings surroundings;
    private final JsonNode entry;
    /** Whether the block could have the operator's credentials sent elsewhere, so that it gets none of them. */
    private final boolean isolated;

    Settings(Attributes block, Surroundings surroundings) throws FailureException {
        this.block = block;
        this.surroundings = surroundings;
        this.isolated = !surroundings.callers() && namesServer(block, surroundings);
        if (isolated && block.has("cloud")) {
            throw missing("cloud cannot be used.");
        }
        Optional<String> cloud =
                isolated ? Optional.empty() : block.findString("cloud").or(() -> surroundings.variable("OS_CLOUD"));
        String region = Setting.REGION
                .inBlock(block)
                .or(() -> Setting.REGION.inEnvironment(surroundings))
                .orElse("");
        this.entry = cloud.isPresent()
                ? new CloudsFiles(surroundings).entry(cloud.get(), region)
                : MissingNode.getInstance();
    }

    Optional<String> find(Setting setting) {
        return first(setting).map(Given::text);
    }

    /**
     * The first of several settings that say the same thing, such as a project's id and its name. One in the block wins
     * over any in a file or a variable.
     */
    Optional<Given> first(Setting... alternatives) {
        Function<Setting, Optional<String>> fromBlock = setting -> setting.inBlock(block);
        Function<Setting, Optional<String>> fromEntry = setting -> setting.inEntry(entry);
        Function<Setting, Optional<String>> fromVariable =
                setting -> isolated ? Optional.empty() : setting.inEnvironment(surroundings);
        return (alternatives[0].prefersEntry()
                        ? Stream.of(fromBlock, fromEntry, fromVariable)
                        : Stream.of(fromBlock, fromVariable, fromEntry))
                .flatMap(source -> Stream.of(alternatives)
                        .flatMap(setting -> source.apply(setting).map(text -> new Given(setting, text)).stream()))
                .findFirst();
    }

    /** A setting and its value, which may be a secret. */
    record Given(Setting setting, String text) {
        @Override
        public String toString() {
            return setting.argument();
        }
    }

    boolean flag(Setting setting, boolean fallback) throws FailureException {
        Optional<String> text = find(setting);
        return text.isPresent() ? truth(text.get(), setting.title()) : fallback;
    }

    SSLContext tls() throws FailureException {
        Optional<Pem.Text> certificate = pem(Setting.CERT);
        Optional<Pem.Text> key = pem(Setting.KEY);
        if (certificate.isPresent() != key.isPresent()) {
            throw new FailureException(
                    CODE,
                    "A client certificate needs both " + Setting.CERT.title() + " and " + Setting.KEY.title() + ".");
        }
        boolean insecure = insecure();
        return Tls.context(
                insecure,
                insecure ? Optional.empty() : pem(Setting.CACERT_FILE),
                certificate.map(shown -> new Pem.Identity(shown, key.orElseThrow())));
    }

    private boolean insecure() throws FailureException {
        return flag(Setting.INSECURE, !truth(entry.path("verify").asText("true"), "verify in clouds.yaml"));
    }

    /** The PEM text that a setting holds, or that is in the file which it names. */
    private Optional<Pem.Text> pem(Setting setting) throws FailureException {
        Optional<String> given = find(setting);
        if (given.isEmpty() || given.get().contains("-----BEGIN")) {
            return given.map(text -> new Pem.Text(setting.title(), text));
        }
        Path file = block.has(setting.argument())
                ? surroundings.named(given.get(), setting.argument())
                : surroundings.path(given.get());
        try {
            return Optional.of(new Pem.Text(setting.title(), new String(Files.readAllBytes(file), UTF_8)));
        } catch (IOException e) {
            // What was taken for a path may be a key in the wrong form.
            throw new FailureException(
                    CODE,
                    setting.title() + " is neither PEM text nor a file that can be read"
                            + (setting == Setting.KEY ? "." : ": " + file));
        }
    }

    /** The URL of Keystone's version 3. */
    String identity() throws FailureException {
        String url = url(
                find(Setting.AUTH_URL)
                        .orElseThrow(() ->
                                missing("Set auth_url or cloud in the provider block, or OS_AUTH_URL or OS_CLOUD.")),
                Setting.AUTH_URL.title());
        if (url.endsWith("/v2.0")) {
            throw new FailureException(
                    CODE,
                    "auth_url names version 2.0 of the Identity API, and only version 3 is supported. End it with /v3.");
        }
        return url.matches(".*/v3(\\.\\d+)?") ? url : url + "/v3";
    }

    Map<String, String> overrides() throws FailureException {
        Map<String, String> overrides = new HashMap<>();
        for (Map.Entry<String, String> override :
                block.entries("endpoint_overrides").entrySet()) {
            if (!override.getValue().isEmpty()) {
                overrides.put(
                        override.getKey(),
                        url(override.getValue(), "\"" + override.getKey() + "\" in endpoint_overrides"));
            }
        }
        return overrides;
    }

    String endpointType() throws FailureException {
        String type = find(Setting.ENDPOINT_TYPE).orElse("public").replaceFirst("URL$", "");
        if (!Set.of("public", "internal", "admin").contains(type)) {
            throw new FailureException(
                    CODE,
                    Setting.ENDPOINT_TYPE.title() + " must be public, internal or admin, but it is \"" + type + "\".");
        }
        return type;
    }

    FailureException missing(String advice) {
        String reason = isolated
                ? " The block sets auth_url, endpoint_overrides, cacert_file or insecure, so the executor's own variables and files are not used."
                : "";
        return new FailureException(CODE, "The OpenStack provider cannot log in. " + advice + reason);
    }

    private static boolean namesServer(Attributes block, Surroundings surroundings) {
        return (block.has("auth_url") && !block.findString("auth_url").equals(surroundings.variable("OS_AUTH_URL")))
                || block.has("endpoint_overrides")
                || block.has("cacert_file")
                || block.flag("insecure");
    }

    private static String url(String text, String title) throws FailureException {
        String url = text.strip().replaceFirst("/+$", "");
        if (!Transport.isUrl(url)) {
            throw new FailureException(CODE, title + " must be an http or https URL with no user, query or fragment.");
        }
        return url;
    }

    private static boolean truth(String text, String title) throws FailureException {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "1", "yes", "on" -> true;
            case "false", "f", "0", "no", "off" -> false;
            default -> throw new FailureException(CODE, title + " must be true or false, but it is \"" + text + "\".");
        };
    }
}
