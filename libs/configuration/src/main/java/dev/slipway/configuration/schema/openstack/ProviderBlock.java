package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.hcl.value.Type;

/** {@code provider "openstack"}. */
final class ProviderBlock {
    private static final AttributeSchema TEXT = optionalOf(Type.STRING);
    private static final AttributeSchema SECRET = TEXT.asSensitive();

    private ProviderBlock() {}

    static BlockSchema schema() {
        return new BlockBuilder()
                .attribute("cloud", TEXT, "An entry of `clouds.yaml`. `OS_CLOUD`.")
                .attribute("auth_url", TEXT, "The URL of Keystone, with or without `/v3`. `OS_AUTH_URL`.")
                .attribute("region", TEXT, "`OS_REGION_NAME`. The default is the catalog's first.")
                .attribute("user_name", TEXT, "`OS_USERNAME`.")
                .attribute("user_id", TEXT, "`OS_USER_ID`.")
                .attribute("password", SECRET, "`OS_PASSWORD`.")
                .attribute("token", SECRET, "A token to use in place of a password. `OS_TOKEN` or `OS_AUTH_TOKEN`.")
                .attribute("application_credential_id", TEXT, "`OS_APPLICATION_CREDENTIAL_ID`.")
                .attribute(
                        "application_credential_name", TEXT, "It needs the user too. `OS_APPLICATION_CREDENTIAL_NAME`.")
                .attribute("application_credential_secret", SECRET, "`OS_APPLICATION_CREDENTIAL_SECRET`.")
                .attribute("tenant_id", TEXT, "The project's id. `OS_PROJECT_ID` or `OS_TENANT_ID`.")
                .attribute("tenant_name", TEXT, "The project's name. `OS_PROJECT_NAME` or `OS_TENANT_NAME`.")
                .attribute("user_domain_id", TEXT, "`OS_USER_DOMAIN_ID`.")
                .attribute("user_domain_name", TEXT, "`OS_USER_DOMAIN_NAME`.")
                .attribute("project_domain_id", TEXT, "`OS_PROJECT_DOMAIN_ID`.")
                .attribute("project_domain_name", TEXT, "`OS_PROJECT_DOMAIN_NAME`.")
                .attribute("domain_id", TEXT, "The domain of both user and project. `OS_DOMAIN_ID`.")
                .attribute("domain_name", TEXT, "The domain of both user and project. `OS_DOMAIN_NAME`.")
                .attribute(
                        "default_domain",
                        TEXT,
                        "The domain's id if no other is given. `OS_DEFAULT_DOMAIN`, or else `default`.")
                .attribute(
                        "endpoint_type",
                        TEXT.oneOf("public", "internal", "admin", "publicURL", "internalURL", "adminURL"),
                        "Which of the catalog's endpoints to use. `OS_ENDPOINT_TYPE` or `OS_INTERFACE`, or else `public`.")
                .attribute(
                        "endpoint_overrides",
                        optionalOf(Regional.STRING_MAP),
                        "URLs, with their versions, in place of the catalog's: `compute`, `network`, `image` and `volumev3`.")
                .attribute("insecure", optionalOf(Type.BOOL), "Whether to accept any TLS certificate. `OS_INSECURE`.")
                .attribute(
                        "cacert_file", TEXT, "The authorities to trust, as PEM or the path of a PEM file. `OS_CACERT`.")
                .attribute("cert", TEXT, "A client certificate, as PEM or a path. `OS_CERT`.")
                .attribute("key", SECRET, "The client certificate's key, as PEM or a path. `OS_KEY`.")
                .attribute(
                        "allow_reauth",
                        optionalOf(Type.BOOL),
                        "Whether to log in again when the token expires. `OS_ALLOW_REAUTH`, or else true.")
                .attribute(
                        "max_retries",
                        optionalOf(Type.NUMBER).between(0, Integer.MAX_VALUE),
                        "The most times that one request is repeated. Without it, or with 0, only time limits that.")
                .attribute(
                        "disable_no_cache_header",
                        optionalOf(Type.BOOL),
                        "Whether to leave out `Cache-Control: no-cache`.")
                .attribute(
                        "use_octavia",
                        optionalOf(Type.BOOL),
                        "It concerns only load balancers, which are not built in.")
                .unsupported("delayed_auth enable_logging swauth system_scope")
                .build();
    }
}
