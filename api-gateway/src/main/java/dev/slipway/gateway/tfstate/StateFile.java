package dev.slipway.gateway.tfstate;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A state in Terraform's format, version 4. */
public record StateFile(
        int version,
        @Nullable String terraformVersion,
        long serial,
        @Nullable String lineage,
        @Nullable Map<String, Output> outputs,
        @Nullable List<Resource> resources) {
    static final int VERSION = 4;

    public record Output(
            @Nullable JsonNode value,
            @Nullable JsonNode type,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean sensitive) {}

    /** {@code provider} is absent where OpenTofu gives each instance its own. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Resource(
            @Nullable String module,
            @Nullable String mode,
            @Nullable String type,
            @Nullable String name,
            @Nullable String provider,
            @Nullable List<Instance> instances) {}

    /**
     * One object.
     *
     * @param dependsOn what the first releases of 0.12 wrote in place of {@code dependencies}
     * @param content every other field: the attributes, and whatever else a release has to say about them
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Instance(
            @Nullable JsonNode indexKey,
            @Nullable String status,
            @Nullable String deposed,
            @Nullable String provider,
            long schemaVersion,
            @JsonProperty("private") @Nullable String privateData,
            @Nullable List<String> dependencies,
            @Nullable List<String> dependsOn,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean createBeforeDestroy,
            @JsonAnySetter @JsonAnyGetter Map<String, JsonNode> content) {}
}
