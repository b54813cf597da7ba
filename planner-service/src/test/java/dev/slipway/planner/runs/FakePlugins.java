package dev.slipway.planner.runs;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.CallFunctions;
import dev.slipway.contracts.work.DescribePlugin;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.PluginSchema;
import dev.slipway.contracts.work.PluginWork;
import dev.slipway.contracts.work.ProviderWork;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Every plugin, as an executor would show it. Each has any type that it is asked for, and the function {@code shout}. */
final class FakePlugins {
    private static final String STRING = "\"string\"";
    private static final PluginSchema.Attribute TEXT = optional(STRING);
    private static final PluginSchema.Attribute COMPUTED =
            new PluginSchema.Attribute(STRING, null, false, false, true, false, false);
    private static final PluginSchema.Block TYPE = new PluginSchema.Block(
            Map.of(
                    "id", COMPUTED,
                    "input", TEXT,
                    "output", COMPUTED,
                    "region", TEXT,
                    "public_key", TEXT,
                    "password", new PluginSchema.Attribute(STRING, null, false, true, false, true, false),
                    "route", optional("[\"set\",[\"object\",{\"to\":\"string\",\"via\":\"string\"}]]")),
            Map.of(
                    "rule",
                    new PluginSchema.NestedBlock(
                            PluginSchema.Nesting.LIST, new PluginSchema.Block(Map.of("port", TEXT), Map.of()), 0, 0)));

    final List<Plugin> sought = new ArrayList<>();
    final List<ProviderWork> calls = new ArrayList<>();

    /** The sources that no executor has. */
    final Set<String> missing = new HashSet<>();

    /** If set, every call about an object fails with it. */
    Problem complaint;

    StepResult answer(PluginWork question) {
        return switch (question) {
            case DescribePlugin describe -> describe(describe);
            case CallFunctions functions ->
                StepResult.answered(
                        functions.calls().stream().map(FakePlugins::shout).toList());
        };
    }

    /** Takes what a built-in provider would answer. */
    StepResult amend(ProviderWork call, StepResult result) {
        calls.add(call);
        if (complaint != null) {
            return StepResult.of(StepStatus.FAILED)
                    .withError(new ApiError(complaint.summary(), "provider_error", List.of(complaint)));
        }
        ResourceObject made = result.object();
        return made == null
                ? result
                : result.withObject(new ResourceObject(made.attributes(), 0, "", "{\"attributes\":{}}"));
    }

    private StepResult describe(DescribePlugin question) {
        Plugin plugin = question.plugin();
        sought.add(plugin);
        if (missing.contains(plugin.source())) {
            return StepResult.of(StepStatus.FAILED, "plugin_missing", "There is no " + plugin.source() + ".");
        }
        return StepResult.described(new PluginSchema(
                requireNonNullElse(plugin.version(), "1.2.3"),
                new PluginSchema.Block(Map.of("region", TEXT, "retry_mode", TEXT), Map.of()),
                kinds(question.resources()),
                kinds(question.dataSources()),
                Map.of(
                        "shout",
                        new PluginSchema.Function(
                                List.of(new PluginSchema.Parameter("text", STRING, false)), null, STRING)),
                List.of("acme_server")));
    }

    private static Map<String, PluginSchema.Kind> kinds(List<String> types) {
        return types.stream()
                .filter(type -> !type.equals("acme_sever"))
                .collect(Collectors.toMap(type -> type, type -> new PluginSchema.Kind(0, TYPE)));
    }

    private static CallFunctions.Answer shout(CallFunctions.Call call) {
        String text = ValueCodec.decode(call.arguments().getFirst()).asString();
        return text.isEmpty()
                ? new CallFunctions.Answer(call.key(), null, "There is nothing to shout.", 0)
                : new CallFunctions.Answer(
                        call.key(), ValueCodec.encode(Value.of(text.toUpperCase(Locale.ROOT))), null, null);
    }

    private static PluginSchema.Attribute optional(String type) {
        return new PluginSchema.Attribute(type, null, false, true, false, false, false);
    }
}
