package dev.slipway.configuration.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** What the templates of a configuration can look up. A look-up that fails throws, with a message for the user. */
public interface Templates {
    /** An environment variable, if it is set. */
    Optional<String> env(String name);

    /** The value of a key in Consul, if there is one. The path has no leading slash. */
    Optional<String> key(String path);

    /**
     * The {@code data} of Vault's answer, if there is such a secret. Version 2 of the key-value engine has the fields one
     * level down, in another {@code data}.
     *
     * @param path as written. For that engine it may lack the {@code data/} after the mount, and may end in {@code ?version=N}.
     */
    Optional<JsonNode> secret(String path);
}
