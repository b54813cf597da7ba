package dev.slipway.configuration.tasks.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slipway.contracts.tasks.ConsulAccess;
import dev.slipway.contracts.tasks.TlsSettings;
import dev.slipway.hcl.function.SlashPaths;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The {@code consul} block.
 *
 * @param backend the default arguments of Terraform's backend for this Consul
 * @param environment what Terraform needs besides, to reach it
 */
record ConsulBlock(
        ConsulAccess access,
        Optional<Registration> registration,
        Map<String, JsonNode> backend,
        Map<String, String> environment) {
    private static final String ADDRESS = "localhost:8500";
    private static final String ADDRESS_VARIABLE = "CONSUL_HTTP_ADDR";

    static ConsulBlock read(Section block, Surroundings surroundings) {
        Optional<String> written = block.filled("address");
        String address =
                written.or(() -> surroundings.variable(ADDRESS_VARIABLE)).orElse(ADDRESS);
        Section tls = block.block("tls");
        TlsFiles files = new TlsFiles(tls, "CONSUL", surroundings);
        Optional<Boolean> verify = tls.flag("verify");
        Optional<String> ownName = tls.filled("server_name");
        Optional<String> serverName = ownName.or(() -> surroundings.variable("CONSUL_TLS_SERVER_NAME"));
        boolean secure = tls.flag("enabled").orElse(files.anyWritten() || verify.isPresent() || ownName.isPresent())
                || address.startsWith("https://")
                || surroundings.flag("CONSUL_HTTP_SSL").orElse(false);
        String host = address.replaceFirst("^https?://", "");
        Optional<String> token = token(block, surroundings);
        Optional<String> basicAuth = basicAuth(block.block("auth")).or(() -> surroundings.variable("CONSUL_HTTP_AUTH"));
        ConsulAccess access = new ConsulAccess(
                Endpoints.address(
                                host.contains("://") ? host : (secure ? "https://" : "http://") + host,
                                written.isPresent() ? "Consul's address" : ADDRESS_VARIABLE,
                                written.isPresent() ? block.at("address") : null,
                                block.problems())
                        .orElseGet(() -> URI.create("http://" + ADDRESS)),
                token.orElse(null),
                basicAuth.orElse(null),
                secure ? files.read(verify.orElse(true), serverName.orElse(null)) : TlsSettings.DEFAULT,
                Endpoints.dialTimeout(block.block("transport")));

        Map<String, JsonNode> backend = new TreeMap<>();
        backend.put("address", TextNode.valueOf(address));
        backend.put("path", TextNode.valueOf(statePath(block)));
        backend.put("gzip", JsonNodeFactory.instance.booleanNode(true));
        Map<String, String> environment = new TreeMap<>(Map.of(ADDRESS_VARIABLE, address));
        token.ifPresent(value -> environment.put("CONSUL_HTTP_TOKEN", value));
        basicAuth.ifPresent(value -> environment.put("CONSUL_HTTP_AUTH", value));
        if (secure) {
            backend.put("scheme", TextNode.valueOf("https"));
            Map.of("ca_cert", "ca_file", "cert", "cert_file", "key", "key_file")
                    .forEach((option, argument) ->
                            files.path(option).ifPresent(path -> backend.put(argument, TextNode.valueOf(path))));
            environment.putAll(files.variables("CONSUL"));
            serverName.ifPresent(name -> environment.put("CONSUL_TLS_SERVER_NAME", name));
        }
        return new ConsulBlock(access, registration(block.block("service_registration")), backend, environment);
    }

    private static Optional<String> token(Section block, Surroundings surroundings) {
        return block.filled("token")
                .or(() -> surroundings.variable("CONSUL_TOKEN"))
                .or(() -> surroundings.variable("CONSUL_HTTP_TOKEN"))
                .or(() -> surroundings
                        .variable("CONSUL_HTTP_TOKEN_FILE")
                        .flatMap(file -> block.problems().attempt(() -> surroundings.text(file, null))))
                .map(String::strip)
                .filter(token -> !token.isEmpty());
    }

    private static Optional<String> basicAuth(Section auth) {
        String username = auth.text("username").orElse("");
        String password = auth.text("password").orElse("");
        return auth.flag("enabled").orElse(!username.isEmpty() || !password.isEmpty())
                ? Optional.of(username + ":" + password)
                : Optional.empty();
    }

    private static String statePath(Section block) {
        // Consul-Terraform-Sync accepts this option, and never uses it.
        block.text("kv_namespace");
        String prefix = block.filled("kv_path").orElse("consul-terraform-sync");
        return prefix.endsWith("/terraform") ? prefix : SlashPaths.clean(prefix + "/terraform");
    }

    private static Optional<Registration> registration(Section block) {
        Section check = block.block("default_check");
        Registration registration = new Registration(
                block.filled("service_name").orElse("consul-terraform-sync"),
                block.filled("address").orElse(null),
                block.filled("namespace").orElse(null),
                check.flag("enabled").orElse(true),
                check.filled("address")
                        .flatMap(address -> Endpoints.address(
                                address,
                                "The check's address starts with http:// or https://, and",
                                check.at("address"),
                                check.problems()))
                        .orElse(null));
        return block.flag("enabled").orElse(true) ? Optional.of(registration) : Optional.empty();
    }

    @Override
    public String toString() {
        return access.toString();
    }
}
