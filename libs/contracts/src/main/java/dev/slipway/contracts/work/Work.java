package dev.slipway.contracts.work;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** What one step does. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "work")
@JsonSubTypes({
    @JsonSubTypes.Type(value = PlanResources.class, name = "plan"),
    @JsonSubTypes.Type(value = ApplyResource.class, name = "apply"),
    @JsonSubTypes.Type(value = ReadData.class, name = "read"),
    @JsonSubTypes.Type(value = DescribePlugin.class, name = "describe"),
    @JsonSubTypes.Type(value = CallFunctions.class, name = "functions"),
    @JsonSubTypes.Type(value = RunLocal.class, name = "local"),
    @JsonSubTypes.Type(value = RunTerraform.class, name = "terraform"),
    @JsonSubTypes.Type(value = Reboot.class, name = "reboot"),
    @JsonSubTypes.Type(value = ManageService.class, name = "service"),
    @JsonSubTypes.Type(value = Upload.class, name = "upload"),
    @JsonSubTypes.Type(value = RunScripts.class, name = "scripts")
})
public sealed interface Work permits ProviderWork, PluginWork, RunLocal, RunTerraform, RemoteWork {
    String LOCAL_PROVIDER = "registry.terraform.io/hashicorp/local";

    /** Whether it runs a command or touches a file on the executor's own machine. */
    default boolean local() {
        return switch (this) {
            case RunLocal command -> true;
            case RunTerraform program -> true;
            case PluginWork question -> false;
            case Reboot reboot -> false;
            case ManageService service -> false;
            case ProviderWork call -> call.provider().equals(LOCAL_PROVIDER);
            case Upload upload -> upload.source() != null && upload.source().live();
            case RunScripts scripts -> scripts.scripts().stream().anyMatch(RunScripts.Script::live);
        };
    }
}
