package dev.slipway.executor.ssh.supervision;

import dev.slipway.contracts.work.Service;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A service's {@code ready} block, as {@code ready.sh} takes it. What does not apply is empty.
 *
 * @param target the URL or the command
 * @param port the port, or that of the URL
 */
record ReadyCheck(String kind, String target, String port, Duration timeout) {
    /** With no check, this bounds only the wait for the supervisor to start the process. */
    private static final Duration START_LIMIT = Duration.ofMinutes(1);

    private static final Pattern URL_PORT = Pattern.compile("https?://[^/?#]*:0*(\\d{1,5})(?:[/?#]|$)");

    static ReadyCheck of(Service.@Nullable Readiness ready) {
        if (ready == null) {
            return new ReadyCheck("", "", "", START_LIMIT);
        }
        if (ready.http() != null) {
            return new ReadyCheck("http", ready.http(), portOf(ready.http()), ready.timeout());
        }
        if (ready.command() != null) {
            return new ReadyCheck("command", ready.command(), "", ready.timeout());
        }
        return new ReadyCheck("port", "", String.valueOf(ready.port()), ready.timeout());
    }

    private static String portOf(String url) {
        Matcher given = URL_PORT.matcher(url);
        if (given.lookingAt()) {
            return given.group(1);
        }
        return url.startsWith("https:") ? "443" : "80";
    }

    /** The programs of which a host needs one. */
    String tools() {
        return kind.equals("http") ? "curl, python3 or wget" : "python3, perl, bash or nc";
    }
}
