package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.contracts.tasks.TlsSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Reads the {@code vault} block. */
final class VaultBlock {
    private VaultBlock() {}

    /** Its options are always checked. Its address is, and its files are read, only if one of the templates needs Vault. */
    static Optional<VaultAccess> read(Section block, List<Template> templates, Surroundings surroundings) {
        Optional<String> written = block.filled("address");
        Optional<String> address = written.or(() -> surroundings.variable("VAULT_ADDR"));
        boolean enabled = block.flag("enabled").orElse(address.isPresent());
        Optional<String> namespace = block.filled("namespace").or(() -> surroundings.variable("VAULT_NAMESPACE"));
        Optional<String> token = block.filled("token").or(() -> surroundings.variable("VAULT_TOKEN"));
        Optional<String> agentFile = block.filled("vault_agent_token_file");
        boolean unwrap = block.flag("unwrap_token")
                .or(() -> surroundings.flag("VAULT_UNWRAP_TOKEN"))
                .orElse(false);
        // Secrets are read once, at the start, so there is nothing to renew a token for.
        block.flag("renew_token");
        Duration dialTimeout = Endpoints.dialTimeout(block.block("transport"));
        Section tls = block.block("tls");
        TlsFiles files = new TlsFiles(tls, "VAULT", surroundings);
        String scheme = tls.flag("enabled").orElse(true) ? "https://" : "http://";
        boolean verify = tls.flag("verify")
                .orElse(!surroundings.flag("VAULT_SKIP_VERIFY").orElse(false));
        String serverName = tls.filled("server_name")
                .or(() -> surroundings.variable("VAULT_TLS_SERVER_NAME"))
                .orElse(null);

        Problems problems = block.problems();
        List<Template> users = templates.stream().filter(Template::usesVault).toList();
        if (!enabled) {
            users.forEach(template -> problems.error(
                    "Vault is not configured",
                    "This template reads a secret. Give the vault block an address, or set VAULT_ADDR, and leave it enabled.",
                    template.range()));
        }
        if (!enabled || users.isEmpty()) {
            return Optional.empty();
        }
        Optional<String> chosen = agentFile.isPresent()
                ? problems.attempt(() -> surroundings.text(agentFile.get(), block.at("vault_agent_token_file")))
                : token.or(() -> savedToken(surroundings, problems));
        String host = address.orElse("127.0.0.1:8200");
        return Endpoints.address(
                        host.contains("://") ? host : scheme + host,
                        written.isPresent() ? "Vault's address" : "VAULT_ADDR",
                        written.isPresent() ? block.at("address") : null,
                        problems)
                .map(uri -> new VaultAccess(
                        uri,
                        chosen.map(String::strip)
                                .filter(text -> !text.isEmpty())
                                .orElse(null),
                        namespace.orElse(null),
                        unwrap,
                        "https".equalsIgnoreCase(uri.getScheme())
                                ? files.read(verify, serverName)
                                : TlsSettings.DEFAULT,
                        dialTimeout));
    }

    private static Optional<String> savedToken(Surroundings surroundings, Problems problems) {
        String file = surroundings.absolute(surroundings.home() + "/.vault-token");
        return Files.exists(Path.of(file)) ? problems.attempt(() -> surroundings.text(file, null)) : Optional.empty();
    }
}
