package dev.slipway.cli.client;

import dev.slipway.cli.shell.CommandException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;

/** The server that {@code SLIPWAY_ADDR}, or a flag, names. */
final class RemoteServer implements Server {
    private final String namedBy;
    private final String address;
    private final Supplier<String> token;
    private final Optional<SSLContext> tls;

    RemoteServer(String namedBy, String address, Supplier<String> token, Optional<SSLContext> tls) {
        if (!isHttp(address)) {
            throw new CommandException(namedBy + " must be an http or https address with no user, password or query,"
                    + " such as https://slipway.example.com or http://127.0.0.1:8558.");
        }
        if (!token.get().chars().allMatch(character -> character > ' ' && character < 0x7F)) {
            throw new CommandException("SLIPWAY_TOKEN holds a space, a line break or a character that no token has.");
        }
        this.namedBy = namedBy;
        this.address = address.replaceAll("/+$", "");
        this.token = token;
        this.tls = tls;
    }

    @Override
    public Access locate() {
        return new Access(address, token.get());
    }

    @Override
    public boolean local() {
        return false;
    }

    @Override
    public String namedBy() {
        return namedBy;
    }

    @Override
    public Optional<SSLContext> tls() {
        return tls;
    }

    private static boolean isHttp(String address) {
        try {
            URI uri = new URI(address);
            // Java finds no host in a name with an underscore, which container networks allow.
            String authority = uri.getRawAuthority();
            return ("http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme()))
                    && authority != null
                    && !authority.contains("@")
                    && uri.toURL().getPort() <= 0xFFFF
                    && uri.getRawQuery() == null
                    && uri.getRawFragment() == null;
        } catch (URISyntaxException | java.net.MalformedURLException e) {
            return false;
        }
    }
}
