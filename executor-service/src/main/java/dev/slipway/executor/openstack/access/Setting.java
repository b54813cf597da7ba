package dev.slipway.executor.openstack.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.workplace.Surroundings;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One thing that a {@code provider} block, an entry of {@code clouds.yaml} or a variable can say. */
enum Setting {
    AUTH_URL("/auth/auth_url", "OS_AUTH_URL"),
    USER_NAME("/auth/username", "OS_USERNAME"),
    USER_ID("/auth/user_id", "OS_USER_ID"),
    PASSWORD("/auth/password", "OS_PASSWORD"),
    TOKEN("/auth/token", "OS_TOKEN OS_AUTH_TOKEN"),
    APPLICATION_CREDENTIAL_ID("/auth/application_credential_id", "OS_APPLICATION_CREDENTIAL_ID"),
    APPLICATION_CREDENTIAL_NAME("/auth/application_credential_name", "OS_APPLICATION_CREDENTIAL_NAME"),
    APPLICATION_CREDENTIAL_SECRET("/auth/application_credential_secret", "OS_APPLICATION_CREDENTIAL_SECRET"),
    TENANT_ID("/auth/project_id /auth/tenant_id", "OS_TENANT_ID OS_PROJECT_ID"),
    TENANT_NAME("/auth/project_name /auth/tenant_name", "OS_TENANT_NAME OS_PROJECT_NAME"),
    USER_DOMAIN_ID("/auth/user_domain_id", "OS_USER_DOMAIN_ID"),
    USER_DOMAIN_NAME("/auth/user_domain_name", "OS_USER_DOMAIN_NAME"),
    PROJECT_DOMAIN_ID("/auth/project_domain_id", "OS_PROJECT_DOMAIN_ID"),
    PROJECT_DOMAIN_NAME("/auth/project_domain_name", "OS_PROJECT_DOMAIN_NAME"),
    DOMAIN_ID("/auth/domain_id", "OS_DOMAIN_ID"),
    DOMAIN_NAME("/auth/domain_name", "OS_DOMAIN_NAME"),
    DEFAULT_DOMAIN("/auth/default_domain", "OS_DEFAULT_DOMAIN"),
    ALLOW_REAUTH("/auth/allow_reauth", "OS_ALLOW_REAUTH"),
    REGION("/region_name", "OS_REGION_NAME"),
    ENDPOINT_TYPE("/endpoint_type /interface", "OS_ENDPOINT_TYPE OS_INTERFACE"),
    INSECURE("/insecure", "OS_INSECURE"),
    CACERT_FILE("/cacert", "OS_CACERT"),
    CERT("/cert", "OS_CERT"),
    KEY("/key", "OS_KEY");

    private final String pointers;
    private final String variables;

    Setting(String pointers, String variables) {
        this.pointers = pointers;
        this.variables = variables;
    }

    String argument() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The names that a user would look for. */
    String title() {
        return argument() + " (" + variables.replace(" ", " or ") + ")";
    }

    Optional<String> inBlock(Attributes block) {
        return this == INSECURE || this == ALLOW_REAUTH
                ? block.findFlag(argument()).map(String::valueOf)
                : block.findString(argument());
    }

    Optional<String> inEntry(JsonNode entry) {
        return Stream.of(pointers.split(" "))
                .map(pointer -> entry.at(pointer).asText(""))
                .filter(text -> !text.isEmpty())
                .findFirst();
    }

    Optional<String> inEnvironment(Surroundings surroundings) {
        return surroundings.variable(variables.split(" "));
    }

    /** As in Terraform's provider, an entry's credentials come before the variables, and its other settings after. */
    boolean prefersEntry() {
        return pointers.startsWith("/auth/");
    }
}
