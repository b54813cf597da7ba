package dev.slipway.executor.plugin.supply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.executor.workplace.Surroundings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** One provider in a registry, by the provider registry protocol. A failure's message is a sentence without its full stop. */
final class Registry {
    private static final long LARGEST_ARCHIVE = 2L << 30;

    private final Web web;
    private final URI provider;

    private Registry(Web web, URI provider) {
        this.web = web;
        this.provider = provider;
    }

    /** Asks {@code origin} where its providers are. */
    static Registry discover(URI origin, Source source, Surroundings surroundings) throws IOException {
        String variable = "TF_TOKEN_" + source.host().replace('.', '_');
        String token =
                surroundings.variable(variable, variable.replace("-", "__")).orElse(null);
        Web web = new Web(origin, token, surroundings);
        Web.Document services = web.get(origin.resolve("/.well-known/terraform.json"));
        String base = text(services, "providers.v1");
        return new Registry(
                web,
                Web.resolve(
                        services.location,
                        (base.endsWith("/") ? base : base + "/") + source.namespace() + "/" + source.type() + "/"));
    }

    Version newest(Predicate<Version> wanted) throws IOException {
        Web.Document listing;
        try {
            listing = web.get(provider.resolve("versions"));
        } catch (FileNotFoundException e) {
            throw new IOException("The registry has no such provider. Check its source in required_providers", e);
        }
        return json(listing)
                .path("versions")
                .valueStream()
                .filter(release ->
                        allows(release.path("protocols"), each -> each.asText().matches("[56](\\..*)?")))
                .filter(release -> allows(
                        release.path("platforms"),
                        each -> Platform.NAME.equals(each.path("os").asText() + "_"
                                + each.path("arch").asText())))
                .flatMap(release -> Version.parse(release.path("version").asText()).stream())
                .filter(wanted)
                .max(Version.ORDER)
                .orElseThrow(() -> new IOException(
                        "The registry has no such version for " + Platform.NAME + " with protocol 5 or 6"));
    }

    /** Returns only if the file is the one that the provider's publisher has signed for. */
    void download(Version version, Path file) throws IOException {
        Web.Document release =
                web.get(provider.resolve("./" + version + "/download/" + Platform.OS + "/" + Platform.ARCH));
        List<String> keys = json(release)
                .path("signing_keys")
                .path("gpg_public_keys")
                .valueStream()
                .map(key -> key.path("ascii_armor").asText())
                .toList();
        if (keys.isEmpty()) {
            throw new IOException("The registry has no key to check its signature with");
        }
        byte[] sums = web.get(url(release, "shasums_url")).content;
        if (!Signatures.isSignedByAny(sums, web.get(url(release, "shasums_signature_url")).content, keys)) {
            throw new IOException("Its checksums are not signed by any of the provider's keys");
        }
        String sum = text(release, "shasum").toLowerCase(Locale.ROOT);
        List<String> line = List.of(sum, text(release, "filename"));
        if (new String(sums, UTF_8)
                .lines()
                .noneMatch(each -> line.equals(List.of(each.strip().split("\\s++\\*?", 2))))) {
            throw new IOException("Its checksum is not among the signed ones");
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            web.copy(url(release, "download_url"), out, LARGEST_ARCHIVE);
        }
        if (!Hashes.sum(file).equals(sum)) {
            throw new IOException("The archive does not have the checksum that was signed");
        }
    }

    /** A registry need not list a release's protocols and platforms. */
    private static boolean allows(JsonNode listed, Predicate<JsonNode> fits) {
        return listed.isEmpty() || listed.valueStream().anyMatch(fits);
    }

    private static URI url(Web.Document document, String field) throws IOException {
        return Web.resolve(document.location, text(document, field));
    }

    private static String text(Web.Document document, String field) throws IOException {
        JsonNode value = json(document).path(field);
        if (!value.isTextual() || value.asText().isEmpty()) {
            throw new IOException(Web.shown(document.location) + " gave no " + field);
        }
        return value.asText();
    }

    private static JsonNode json(Web.Document document) throws IOException {
        try {
            return Json.read(document.content, JsonNode.class);
        } catch (UncheckedIOException e) {
            throw new IOException(Web.shown(document.location) + " gave something else in place of JSON", e);
        }
    }
}
