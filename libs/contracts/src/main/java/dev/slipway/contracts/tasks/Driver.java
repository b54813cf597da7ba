package dev.slipway.contracts.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What runs the tasks' modules.
 *
 * @param terraform absent for Slipway's own engine
 * @param requiredProviders as in a {@code required_providers} block
 */
public record Driver(@Nullable Terraform terraform, Map<String, JsonNode> requiredProviders) {
    /**
     * The program {@code terraform} or {@code tofu}.
     *
     * @param path absolute: the program, or a directory to look in before the {@code PATH}
     * @param version the exact version that it must have
     * @param backendArguments complete, with the defaults for Consul
     * @param environment laid over the caller's, as for the Consul token
     */
    public record Terraform(
            String path,
            @Nullable String version,
            boolean log,
            boolean persistLog,
            String backend,
            Map<String, JsonNode> backendArguments,
            Map<String, String> environment) {
        @Override
        public String toString() {
            return "Terraform";
        }
    }
}
