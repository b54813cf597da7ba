package dev.slipway.contracts.work;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** What one step does. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "work")
@JsonSubTypes({
    @JsonSubTypes.Type(value = PlanResources.class, name = "plan"),
    @JsonSubTypes.Type(value = ApplyResource.class, name = "apply"),
    @JsonSubTypes.Type(value = Upload.class, name = "upload"),
    @JsonSubTypes.Type(value = RunScripts.class, name = "scripts")
})
public sealed interface Work permits PlanResources, ApplyResource, Upload, RunScripts {}
