package dev.slipway.gateway.oidc;

import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.access.Wildcard;
import dev.slipway.gateway.http.Bodies;
import dev.slipway.gateway.http.Grants;
import dev.slipway.gateway.http.Parameters;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The operator's file of issuers. Its fields are null where the file leaves them out, until it has been checked. */
public record TrustFile(List<Entry> issuers) {
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    /** Whoever can get a token from a public issuer can have these claims as they wish, or has them anyway. */
    private static final Set<String> COMMON_CLAIMS = Set.of("iss", "aud");

    /** One issuer. {@code name} begins its callers' names. */
    public record Entry(String name, String url, String audience, List<ClaimRule> rules) {}

    /** Gives a grant to the tokens that have all of the {@code claims}, each a {@link Wildcard} pattern. */
    public record ClaimRule(
            Map<String, String> claims,
            Role role,
            @Nullable List<String> stacks,
            @Nullable List<String> pools) {
        Grant grant() {
            return Grants.of(role, stacks, pools);
        }

        boolean matches(Map<String, Object> token) {
            return claims.entrySet().stream().allMatch(claim -> matches(claim.getValue(), token.get(claim.getKey())));
        }

        private static boolean matches(String pattern, @Nullable Object value) {
            return switch (value) {
                case null -> false;
                case Collection<?> values -> values.stream().anyMatch(each -> matches(pattern, each));
                case Map<?, ?> object -> false;
                default -> Wildcard.matches(pattern, value.toString());
            };
        }
    }

    /** Throws a {@link RefusedException} that names the mistake. */
    static TrustFile parse(byte[] json) {
        TrustFile file = Bodies.parse(json, TrustFile.class, "{\"issuers\": []}");
        if (file.issuers() == null || file.issuers().stream().anyMatch(Objects::isNull)) {
            throw Parameters.bad("It needs a list of \"issuers\".");
        }
        file.issuers().forEach(TrustFile::check);
        for (Function<Entry, String> key : List.<Function<Entry, String>>of(Entry::name, Entry::url)) {
            if (file.issuers().stream().map(key).distinct().count()
                    < file.issuers().size()) {
                throw Parameters.bad("Two issuers have the same name or url.");
            }
        }
        return file;
    }

    /** Keys that travel in the clear could be anybody's. */
    static boolean isSafe(String url) {
        try {
            URI uri = new URI(url);
            return uri.getHost() != null
                    && ("https".equals(uri.getScheme())
                            || ("http".equals(uri.getScheme())
                                    && LOOPBACK.matcher(uri.getHost()).matches()));
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private static void check(Entry issuer) {
        if (issuer.name() == null
                || issuer.url() == null
                || issuer.audience() == null
                || issuer.audience().isBlank()
                || issuer.rules() == null) {
            throw Parameters.bad("Each issuer needs a \"name\", a \"url\", an \"audience\" and \"rules\".");
        }
        String name = Parameters.name("trusted issuer", issuer.name());
        if (!isSafe(issuer.url())) {
            throw Parameters.bad("The url of \"" + name + "\" must be https, unless it is on loopback.");
        }
        for (ClaimRule rule : issuer.rules()) {
            if (rule == null || rule.claims() == null || rule.claims().containsValue(null) || !narrows(rule.claims())) {
                throw Parameters.bad("Each rule of \"" + name
                        + "\" needs \"claims\" that say whose tokens it is for, such as a repository.");
            }
            var unused = rule.grant();
        }
    }

    private static boolean narrows(Map<String, String> claims) {
        return claims.entrySet().stream()
                .anyMatch(claim -> !COMMON_CLAIMS.contains(claim.getKey())
                        && !claim.getValue().matches("\\**"));
    }
}
