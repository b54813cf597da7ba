package dev.slipway.gateway.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.crypto.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the dashboard's files, with its media type and its entity tag. */
record Asset(String type, String tag, String text) {
    /** No dot but the last, so a name cannot lead to any other resource. */
    private static final Pattern NAME = Pattern.compile("(?:[a-z]++/){0,3}[a-z-]++\\.(html|css|js|svg)");

    static Optional<Asset> named(String name) {
        Matcher form = NAME.matcher(name);
        if (!form.matches()) {
            return Optional.empty();
        }
        try (InputStream in = Asset.class.getResourceAsStream("/dashboard/" + name)) {
            if (in == null) {
                return Optional.empty();
            }
            String text = new String(in.readAllBytes(), UTF_8);
            return Optional.of(new Asset(type(form.group(1)), '"' + Digests.id(text) + '"', text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String type(String extension) {
        return switch (extension) {
            case "svg" -> "image/svg+xml";
            case "js" -> "text/javascript; charset=utf-8";
            default -> "text/" + extension + "; charset=utf-8";
        };
    }
}
