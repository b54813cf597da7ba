package dev.slipway.cli.client;

import dev.slipway.cli.shell.CommandException;
import java.net.URI;
import java.net.URISyntaxException;

/** The server that {@code SLIPWAY_ADDR} names. */
final class RemoteServer implements Server {
    private final Access access;

    RemoteServer(String address, String token) {
        if (!isHttp(address)) {
            throw new CommandException("SLIPWAY_ADDR must be an http or https address with no user, password or query,"
                    + " such as https://slipway.example.com or http://127.0.0.1:8558.");
        }
        if (!token.chars().allMatch(character -> character > ' ' && character < 0x7F)) {
            throw new CommandException("SLIPWAY_TOKEN holds a space, a line break or a character that no token has.");
        }
        access = new Access(address.replaceAll("/+$", ""), token);
    }

    @Override
    public Access locate() {
        return access;
    }

    @Override
    public boolean local() {
        return false;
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
