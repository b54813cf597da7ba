package dev.slipway.state.callbacks;

import dev.slipway.contracts.state.RefusedException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The hosts that the operator has allowed. They are compared as written, and no name is resolved to find a match. */
final class Destinations {
    private static final String SETTING = "slipway.callbacks.hosts";
    private static final int LONGEST_URL = 2048;
    private static final int LAST_PORT = 65_535;
    private static final Pattern ENTRY =
            Pattern.compile("(?:(https?)://)?((?:\\*\\.)?[a-z0-9][a-z0-9.-]*|\\[[0-9a-f:.]+])(?::(\\d{1,5}|\\*))?");

    /** With no port it stands for the scheme's own, so that allowing a host does not open all that listens on it. */
    private record Entry(
            @Nullable String scheme, String host, @Nullable String port) {
        boolean allows(URI url) {
            String itsScheme = url.getScheme().toLowerCase(Locale.ROOT);
            String itsHost = url.getHost().toLowerCase(Locale.ROOT);
            int usualPort = itsScheme.equals("https") ? 443 : 80;
            int itsPort = url.getPort() < 0 ? usualPort : url.getPort();
            return (scheme == null || scheme.equals(itsScheme))
                    && (host.startsWith("*.") ? itsHost.endsWith(host.substring(1)) : itsHost.equals(host))
                    && (port == null ? itsPort == usualPort : port.equals("*") || Integer.parseInt(port) == itsPort);
        }
    }

    private final List<Entry> entries;

    Destinations(List<String> allowed) {
        this.entries = allowed.stream().map(Destinations::entry).toList();
    }

    boolean none() {
        return entries.isEmpty();
    }

    /** Refuses a URL that is malformed or not allowed. A refusal quotes no more of it than its origin. */
    URI admit(String text) {
        URI url = parse(text);
        if (entries.stream().noneMatch(entry -> entry.allows(url))) {
            throw new RefusedException(
                    422,
                    "callback_not_allowed",
                    "This server sends no callback to " + url.getScheme() + "://" + url.getRawAuthority()
                            + ". Its operator can allow that with the setting " + SETTING + ".");
        }
        return url;
    }

    private static URI parse(String text) {
        try {
            URI url = new URI(text);
            if (text.length() <= LONGEST_URL
                    && text.matches("(?i)https?://[!-~]+")
                    && url.getHost() != null
                    && url.getRawUserInfo() == null
                    && url.getPort() <= LAST_PORT) {
                return url;
            }
            throw malformed();
        } catch (URISyntaxException e) {
            throw malformed();
        }
    }

    private static RefusedException malformed() {
        return new RefusedException(
                400,
                "bad_request",
                "A callback's URL begins with http:// or https:// and a host, names no user, and has at most "
                        + LONGEST_URL + " ASCII characters.");
    }

    private static Entry entry(String text) {
        Matcher parts = ENTRY.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException(SETTING + " has \"" + text
                    + "\", and takes entries such as ci.example.com, https://*.example.com or 10.0.0.5:8080.");
        }
        return new Entry(parts.group(1), parts.group(2), parts.group(3));
    }
}
