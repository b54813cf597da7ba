package dev.slipway.gateway.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jwt.SignedJWT;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.http.Pass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** The issuers in the operator's file. The file is read for each token, so a change needs no restart. */
public final class Trust {
    private static final Logger LOG = Logger.getLogger(Trust.class);

    /** A file's text, and its issuers by their addresses. */
    private record Loaded(String text, Map<String, Issuer> issuers) {}

    private final Optional<Path> file;
    private Loaded loaded = new Loaded("", Map.of());

    public Trust(Optional<Path> file) {
        this.file = file;
    }

    /** Throws {@link IllegalArgumentException}, with the mistake, unless the file is sound. */
    public void check() {
        var unused = load(read());
    }

    /** Absent if the text is no signed JWT. */
    public Optional<Pass> verify(String text) {
        SignedJWT token;
        String named;
        try {
            token = SignedJWT.parse(text);
            named = token.getJWTClaimsSet().getIssuer();
        } catch (ParseException | RuntimeException notAToken) {
            return Optional.empty();
        }
        Issuer issuer = named == null ? null : issuers().get(named);
        if (issuer == null) {
            throw Issuer.refusal("this server does not trust its issuer");
        }
        return Optional.of(issuer.verify(token));
    }

    /** A file that has gone bad trusts nobody, since the change may have been meant to shut somebody out. */
    private synchronized Map<String, Issuer> issuers() {
        String text = "";
        try {
            text = read();
            if (!text.equals(loaded.text())) {
                loaded = new Loaded(text, load(text));
            }
        } catch (IllegalArgumentException mistake) {
            LOG.errorf("No OIDC token is accepted. %s", mistake.getMessage());
            loaded = new Loaded(text, Map.of());
        }
        return loaded.issuers();
    }

    private String read() {
        try {
            return file.isEmpty() ? "" : Files.readString(file.get());
        } catch (NoSuchFileException absent) {
            return "";
        } catch (IOException e) {
            throw new IllegalArgumentException("The OIDC file " + file.orElseThrow() + " cannot be read: " + e, e);
        }
    }

    private Map<String, Issuer> load(String text) {
        try {
            return text.isBlank()
                    ? Map.of()
                    : TrustFile.parse(text.getBytes(UTF_8)).issuers().stream()
                            .collect(Collectors.toMap(TrustFile.Entry::url, Issuer::new));
        } catch (RefusedException mistake) {
            throw new IllegalArgumentException(
                    "The OIDC file " + file.orElseThrow() + " is not valid. "
                            + mistake.error().message().replace("The request", "It"),
                    mistake);
        }
    }
}
