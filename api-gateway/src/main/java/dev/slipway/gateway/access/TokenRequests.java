package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.access.TokenRequest;
import dev.slipway.gateway.http.Grants;
import dev.slipway.gateway.http.Parameters;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the fields of a request for a token. */
final class TokenRequests {
    private static final Pattern LIFETIME = Pattern.compile("([1-9]\\d{0,8})([smhd])");
    private static final Duration USUAL_LIFETIME = Duration.ofDays(90);
    private static final Duration LONGEST_LIFETIME = Duration.ofDays(3650);
    private static final int HIGHEST_RATE = 1_000_000;

    /** The audit log has these for other callers. */
    private static final Set<String> RESERVED = Set.of("admin", "anonymous", "webhook");

    private TokenRequests() {}

    static Identity holder(String id, TokenRequest request) {
        Grant grant = Grants.of(request.role(), request.stacks(), request.pools());
        String name = Parameters.name(
                "token", requireNonNullElse(request.name(), grant.role().wireName() + "-" + id.substring(0, 6)));
        if (RESERVED.contains(name.toLowerCase(Locale.ROOT))) {
            throw Parameters.bad(
                    "No token can be named \"" + name + "\", since the audit log uses that name for another caller.");
        }
        if (request.requestsPerSecond() != null) {
            Parameters.number("requests_per_second", request.requestsPerSecond().toString(), 1, HIGHEST_RATE);
        }
        return new Identity(id, name, Identity.Kind.TOKEN, grant, request.requestsPerSecond());
    }

    static Duration lifetime(@Nullable String text) {
        if (text == null) {
            return USUAL_LIFETIME;
        }
        Matcher form = LIFETIME.matcher(text);
        if (form.matches()) {
            ChronoUnit unit = switch (form.group(2)) {
                case "d" -> ChronoUnit.DAYS;
                case "h" -> ChronoUnit.HOURS;
                case "m" -> ChronoUnit.MINUTES;
                default -> ChronoUnit.SECONDS;
            };
            Duration lifetime = Duration.of(Long.parseLong(form.group(1)), unit);
            if (lifetime.compareTo(LONGEST_LIFETIME) <= 0) {
                return lifetime;
            }
        }
        throw Parameters.bad("-expires-in (\"expires_in\") must be a time such as 30m, 12h or 90d, and at most "
                + LONGEST_LIFETIME.toDays() + "d.");
    }
}
