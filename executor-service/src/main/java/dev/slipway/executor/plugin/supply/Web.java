package dev.slipway.executor.plugin.supply;

import dev.slipway.executor.control.Reasons;
import dev.slipway.executor.openstack.access.Proxies;
import dev.slipway.executor.workplace.Surroundings;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fetches what one registry names. A failure's message is a sentence without its full stop. */
final class Web {
    private static final int TIMEOUT_MILLIS = 30_000;
    private static final int MOST_REDIRECTS = 10;
    private static final long LARGEST_DOCUMENT = 16 << 20;

    /** {@code location} is where it was found in the end, which its relative URLs start from. */
    static final class Document {
        final URI location;
        final byte[] content;

        private Document(URI location, byte[] content) {
            this.location = location;
            this.content = content;
        }
    }

    private final URI origin;
    private final @Nullable String token;
    private final Proxies proxies;

    /** Only {@code origin} is sent the token, and only it may be reached without TLS. */
    Web(URI origin, @Nullable String token, Surroundings surroundings) {
        this.origin = origin;
        this.token = token;
        this.proxies = new Proxies(surroundings);
    }

    /** Throws {@link FileNotFoundException} for a 404. */
    Document get(URI url) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        return new Document(copy(url, content, LARGEST_DOCUMENT), content.toByteArray());
    }

    /** Returns where it was found. */
    URI copy(URI url, OutputStream out, long limit) throws IOException {
        URI next = url;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            HttpURLConnection connection = open(next);
            try {
                int status = statusOf(connection, next);
                String location = connection.getHeaderField("Location");
                if (status == HttpURLConnection.HTTP_OK) {
                    try (InputStream in = connection.getInputStream()) {
                        Cache.copy(in, out, limit);
                    }
                    return next;
                }
                if (status / 100 != 3 || location == null) {
                    String message = shown(next) + " answered with status " + status;
                    throw status == HttpURLConnection.HTTP_NOT_FOUND
                            ? new FileNotFoundException(message)
                            : new IOException(message);
                }
                next = resolve(next, location);
            } finally {
                connection.disconnect();
            }
        }
        throw new IOException(shown(url) + " redirects without end");
    }

    static URI resolve(URI base, String reference) throws IOException {
        try {
            return base.resolve(reference);
        } catch (IllegalArgumentException e) {
            throw new IOException(shown(base) + " gave something else in place of a URL", e);
        }
    }

    /** Without its query, which may be a signature that grants the download. */
    static String shown(URI url) {
        return url.toString().replaceFirst("[?#].*", "").replaceFirst("//[^/]*@", "//");
    }

    private HttpURLConnection open(URI url) throws IOException {
        boolean own = origin.getScheme().equals(url.getScheme())
                && Objects.equals(origin.getHost(), url.getHost())
                && origin.getPort() == url.getPort();
        if (url.getHost() == null || url.getPort() > 0xFFFF || !(own || "https".equals(url.getScheme()))) {
            throw new IOException(shown(url) + " is not an https URL");
        }
        HttpURLConnection connection = (HttpURLConnection)
                url.toURL().openConnection(proxies.select(url).getFirst());
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("User-Agent", "Slipway");
        if (own && token != null) {
            if (!token.strip().matches("\\p{Graph}++")) {
                throw new IOException(
                        "The registry's token holds a space, a line break or a character that no token has");
            }
            connection.setRequestProperty("Authorization", "Bearer " + token.strip());
        }
        return connection;
    }

    private static int statusOf(HttpURLConnection connection, URI url) throws IOException {
        try {
            return connection.getResponseCode();
        } catch (IOException e) {
            String reason = e instanceof UnknownHostException ? "Its name is not known" : Reasons.of(e);
            throw new IOException(url.getHost() + " cannot be reached: " + reason, e);
        }
    }
}
