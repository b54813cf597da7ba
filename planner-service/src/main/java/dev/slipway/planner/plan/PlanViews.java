package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.contracts.api.Cause;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import dev.slipway.planner.engine.Failures;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Puts a plan into the form that people read. */
final class PlanViews {
    private PlanViews() {}

    static PlanView of(
            RunSnapshot run,
            Configuration configuration,
            List<PlanView.ResourceChange> resources,
            Collection<Change> drift,
            PlanBuilder.OutputPlan after,
            List<Diagnostic> warnings) {
        Map<String, OutputView> before = requireNonNull(run.state()).outputs();
        List<PlanView.OutputChange> outputs = Stream.concat(before.keySet().stream(), after.values().keySet().stream())
                .distinct()
                .sorted()
                .filter(name -> !after.kept().contains(name))
                .map(name ->
                        ValueViews.output(name, before.get(name), after.values().getOrDefault(name, Value.nullValue())))
                .filter(output -> output.action() != ChangeAction.NONE)
                .toList();
        ChangeCounts counts = new ChangeCounts(
                count(resources, change -> change.action().creates()),
                count(resources, change -> change.action() == ChangeAction.UPDATE),
                count(resources, change -> change.action().deletes()),
                outputs.size(),
                count(resources, change -> change.importId() != null),
                count(resources, change -> change.action() == ChangeAction.FORGET),
                count(resources, change -> change.movedFrom() != null),
                count(resources, change -> change.action() == ChangeAction.READ),
                count(
                        resources,
                        change -> change.action() == ChangeAction.RESUME
                                || (change.action() == ChangeAction.UPDATE && change.cause() == Cause.TAINTED)),
                run.goal() == RunOptions.Goal.REFRESH ? drift.size() : 0);
        return new PlanView(
                counts,
                resources,
                drift.stream()
                        .map(change -> resource(change, DeletionRules.Terms.NONE, configuration))
                        .toList(),
                outputs,
                Failures.toProblems(warnings));
    }

    static PlanView.ResourceChange resource(Change change, DeletionRules.Terms terms, Configuration configuration) {
        InstanceAddress address = change.address().instance();
        Change.Notes notes = change.notes();
        StoredResource prior = change.prior();
        Optional<String> plugin = pluginProvider(change, configuration);
        return new PlanView.ResourceChange(
                address.toString(),
                change.address().deposed(),
                address.type(),
                address.name(),
                change.action(),
                notes.cause(),
                notes.reason(),
                terms.createFirst() && change.action() == ChangeAction.REPLACE,
                notes.movedFrom(),
                notes.importId(),
                ValueViews.attributes(
                        plugin.flatMap(provider ->
                                        configuration.plugins().schema(provider, address.mode(), address.type()))
                                .or(() -> schema(address)),
                        prior == null ? null : prior.object().attributes(),
                        change.planned(),
                        notes.requiresReplace()),
                Stream.of(terms.shown().stream(), removals(change), change.setup().provisioners().stream())
                        .flatMap(Function.identity())
                        .toList(),
                plugin.flatMap(configuration.plugins()::described)
                        .map(described -> new PlanView.PluginUse(
                                described.plugin().source(),
                                described.schema().version(),
                                configuration
                                        .plugins()
                                        .choices()
                                        .resources()
                                        .get(address.resource().toString())))
                        .orElse(null));
    }

    private static Optional<String> pluginProvider(Change change, Configuration configuration) {
        StoredResource prior = change.prior();
        return prior == null
                ? configuration
                        .resource(change.resource())
                        .filter(Resource::byPlugin)
                        .map(Resource::providerSource)
                : Optional.of(prior.origin()).filter(ResourceOrigin::byPlugin).map(ResourceOrigin::provider);
    }

    private static Stream<PlanView.PlannedProvisioner> removals(Change change) {
        return change.removals().stream()
                .map(position ->
                        requireNonNull(change.prior()).services().get(position).step())
                .map(step -> new PlanView.PlannedProvisioner(
                        PlanView.PlannedProvisioner.SERVICE_REMOVAL,
                        step.host(),
                        step.file(),
                        step.line(),
                        true,
                        null));
    }

    private static Optional<ResourceSchema> schema(InstanceAddress address) {
        return address.mode() == Mode.DATA
                ? BuiltInSchemas.findData(address.type())
                : BuiltInSchemas.find(address.type());
    }

    private static int count(List<PlanView.ResourceChange> changes, Predicate<PlanView.ResourceChange> counted) {
        return (int) changes.stream().filter(counted).count();
    }
}
