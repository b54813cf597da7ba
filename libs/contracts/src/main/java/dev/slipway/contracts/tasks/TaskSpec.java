package dev.slipway.contracts.tasks;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A task as its author wrote it, in the JSON of Consul-Terraform-Sync.
 *
 * @param providers each {@code name} or {@code name.alias}
 * @param variables each value is the text of an HCL value, or else a plain string
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TaskSpec(
        String name,
        @Nullable String description,
        @Nullable Boolean enabled,
        String module,
        @Nullable String version,
        @Nullable List<String> providers,
        @Nullable Map<String, String> variables,
        @Nullable BufferPeriod bufferPeriod,
        Condition condition,
        @Nullable ModuleInput moduleInput,
        @Nullable String batchSize,
        @Nullable String maxFailures) {
    public TaskSpec(
            String name,
            @Nullable String description,
            @Nullable Boolean enabled,
            String module,
            @Nullable String version,
            @Nullable List<String> providers,
            @Nullable Map<String, String> variables,
            @Nullable BufferPeriod bufferPeriod,
            Condition condition,
            @Nullable ModuleInput moduleInput) {
        this(
                name,
                description,
                enabled,
                module,
                version,
                providers,
                variables,
                bufferPeriod,
                condition,
                moduleInput,
                null,
                null);
    }

    /** What triggers the task. A valid task has exactly one. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Condition(
            @Nullable Services services,
            @Nullable CatalogServices catalogServices,
            @Nullable ConsulKv consulKv,
            @Nullable Schedule schedule,
            @Nullable Webhook webhook) {}

    /** What the module is given besides. It triggers nothing. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record ModuleInput(
            @Nullable Services services, @Nullable ConsulKv consulKv) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Services(
            @Nullable List<String> names,
            @Nullable String regexp,
            @Nullable String datacenter,
            @Nullable String namespace,
            @Nullable String filter,
            @Nullable Map<String, String> ctsUserDefinedMeta,
            @Nullable Boolean useAsModuleInput) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record CatalogServices(
            String regexp,
            @Nullable String datacenter,
            @Nullable String namespace,
            @Nullable Map<String, String> nodeMeta,
            @Nullable Boolean useAsModuleInput) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record ConsulKv(
            String path,
            @Nullable Boolean recurse,
            @Nullable String datacenter,
            @Nullable String namespace,
            @Nullable Boolean useAsModuleInput) {}

    public record Schedule(String cron) {}

    /** The API takes the secret, and never gives it out. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Webhook(@Nullable String secret, @Nullable Boolean useAsModuleInput) {
        @Override
        public String toString() {
            return "Webhook";
        }
    }

    /** A task is enabled unless it says otherwise. */
    public boolean wantsEnabled() {
        return !Boolean.FALSE.equals(enabled);
    }

    public TaskSpec withEnabled(boolean value) {
        return new TaskSpec(
                name,
                description,
                value,
                module,
                version,
                providers,
                variables,
                bufferPeriod,
                condition,
                moduleInput,
                batchSize,
                maxFailures);
    }

    public TaskSpec withoutSecrets() {
        Webhook hook = condition.webhook();
        Condition shown = hook == null
                ? condition
                : new Condition(null, null, null, null, new Webhook(null, hook.useAsModuleInput()));
        return new TaskSpec(
                name,
                description,
                enabled,
                module,
                version,
                providers,
                variables,
                bufferPeriod,
                shown,
                moduleInput,
                batchSize,
                maxFailures);
    }

    @Override
    public String toString() {
        return "TaskSpec[" + name + "]";
    }
}
