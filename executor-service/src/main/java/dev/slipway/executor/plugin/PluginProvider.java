package dev.slipway.executor.plugin;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.schema.PluginSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.configuration.state.StateFields;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.plugin.protocol.Call;
import dev.slipway.executor.plugin.protocol.TypeCalls;
import dev.slipway.executor.provider.Contradictions;
import dev.slipway.executor.provider.Ignoring;
import dev.slipway.executor.provider.Provider;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One step's use of a plugin, for one type. Marks come off before each call, and are put on its answer. */
final class PluginProvider implements Provider {
    /** What the step is about. {@code address} is that of an instance, if one is known. */
    record Subject(
            String source,
            String type,
            IgnoredChanges ignored,
            @Nullable String address) {}

    private final Conversation plugin;
    private final Subject subject;

    PluginProvider(Conversation plugin, Subject subject) {
        this.plugin = plugin;
        this.subject = subject;
    }

    @Override
    public Map<String, ResourceSchema> schema() {
        return Map.of(subject.type(), resource(subject.type()).schema());
    }

    @Override
    public Provider configure(Value configuration) {
        return new PluginProvider(plugin.configuredWith(configuration), subject);
    }

    @Override
    public Provider about(String address) {
        return new PluginProvider(plugin, new Subject(subject.source(), subject.type(), subject.ignored(), address));
    }

    @Override
    public void validate(String type, Value configuration) {
        ask(resource(type).validate(configuration));
    }

    @Override
    public Instance upgradeState(String type, long schemaVersion, Instance stored) {
        Value attributes = stored.attributes();
        return upgrade(type, schemaVersion, StateFields.of(attributes, attributes.type()), stored);
    }

    @Override
    public Instance load(String type, ResourceObject stored) {
        Instance instance = new Instance(ValueCodec.decode(stored.attributes()), stored.privateData());
        return stored.stateFields() == null
                ? upgradeState(type, stored.schemaVersion(), instance)
                : upgrade(type, stored.schemaVersion(), stored.stateFields(), instance);
    }

    @Override
    public ResourceObject store(String type, Instance instance) {
        TypeCalls calls = resource(type);
        return new ResourceObject(
                ValueCodec.encode(instance.attributes()),
                calls.schema().version(),
                instance.privateData(),
                StateFields.of(instance.attributes(), calls.type()));
    }

    @Override
    public Planned plan(String type, @Nullable Instance prior, Value configuration) {
        TypeCalls calls = resource(type);
        plugin.hide(configuration);
        Value before = plain(prior);
        Value configured = configuration.unmarkDeep();
        TypeCalls.Plan plan = ask(calls.plan(
                before,
                Proposed.of(calls.schema().block(), before, configured),
                configured,
                prior == null ? "" : prior.privateData()));
        if (plan.planned().value().isNull() || !plan.planned().value().isKnown()) {
            throw plugin.misbehaved("planned no object for a " + type + " that is configured");
        }
        Value planned =
                Parts.withEmptyBlocks(calls.schema().block(), plan.planned().value());
        if (!plan.planned().loose()) {
            checkAgainstConfiguration(calls, before, configured, planned);
        }
        Value after = prior != null && plan.planned().loose() ? withoutIgnored(calls, before, planned) : planned;
        // A provider names what cannot change in place, whether or not it has changed.
        List<String> replacing = plan.requiresReplace().stream()
                .filter(path -> prior != null && !path.isEmpty())
                .filter(path -> !Parts.same(Parts.at(before, path), Parts.at(after, path)))
                .map(List::getFirst)
                .distinct()
                .sorted()
                .toList();
        return new Planned(
                marked(calls, after, configuration), replacing, plan.planned().privateData());
    }

    /** What is planned stands for the configuration too. */
    @Override
    public Optional<Instance> apply(
            String type, @Nullable Instance prior, @Nullable Value planned, String clientToken) {
        return planned == null
                ? delete(type, requireNonNull(prior))
                : Optional.of(change(type, prior, planned, new Planned(planned, List.of()), clientToken));
    }

    @Override
    public Instance change(
            String type, @Nullable Instance prior, Value configuration, Planned planned, String clientToken) {
        if (prior != null && prior.attributes().equals(planned.attributes())) {
            // Only the marks change.
            return new Instance(planned.attributes(), prior.privateData());
        }
        TypeCalls calls = resource(type);
        Call.Reply<TypeCalls.State> reply = plugin.change(
                calls.apply(plain(prior), planned.attributes(), configuration, planned.privateData()),
                /* creates= */ prior == null);
        Value answered = reply.value().value();
        Instance made = answered.isNull() || !answered.isKnown() ? null : settled(calls, reply.value(), configuration);
        try {
            plugin.check(reply.problems(), subject.address(), false);
            if (made == null) {
                throw plugin.misbehaved("reported neither an object nor an error");
            }
            checkAgainstPlan(planned.attributes(), reply.value());
            return made;
        } catch (ProviderException e) {
            if (made != null) {
                throw e.leaving(made);
            }
            // A create that was cut short, or gave no reason, may have reached the cloud.
            throw prior == null && (plugin.isCancelled() || !reply.failed())
                    ? ProviderException.uncertain(e.code(), e.getMessage()).explainedBy(e.problems())
                    : e;
        }
    }

    @Override
    public Optional<Instance> read(String type, Instance prior) {
        TypeCalls calls = resource(type);
        TypeCalls.State now = ask(calls.read(prior.attributes(), prior.privateData()));
        return now.value().isNull() || !now.value().isKnown()
                ? Optional.empty()
                : Optional.of(settled(calls, now, prior.attributes()));
    }

    @Override
    public Instance importResource(String type, String id) {
        TypeCalls calls = resource(type);
        List<TypeCalls.State> found = ask(calls.importById(id));
        if (found.size() != 1 || found.getFirst().value().isNull()) {
            throw new ProviderException(
                    "import_missing", "The id \"" + id + "\" does not name exactly one " + type + " to import.");
        }
        return settled(calls, found.getFirst(), Value.nullValue());
    }

    @Override
    public Value readDataSource(String type, Value configuration) {
        TypeCalls calls = find(type, true);
        ask(calls.validateData(configuration));
        Value read = ask(calls.readData(configuration));
        if (read.isNull() || !read.isWhollyKnown()) {
            throw plugin.misbehaved("did not give all of the data source " + type);
        }
        return settled(calls, new TypeCalls.State(read, "", false), configuration)
                .attributes();
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public List<Problem> warnings() {
        return plugin.warnings();
    }

    @Override
    public void close() {
        plugin.close();
    }

    private Instance upgrade(String type, long version, String fields, Instance stored) {
        TypeCalls calls = resource(type);
        if (version > calls.schema().version()) {
            throw new ProviderException(
                    "newer_state",
                    "This " + type + " was stored by a newer release of its provider than " + plugin.title() + ".");
        }
        Value upgraded = ask(calls.upgrade(version, fields));
        if (upgraded.isNull() || !upgraded.isKnown()) {
            throw plugin.misbehaved("gave nothing for the stored " + type);
        }
        return settled(calls, new TypeCalls.State(upgraded, stored.privateData(), false), stored.attributes());
    }

    private Optional<Instance> delete(String type, Instance prior) {
        TypeCalls calls = resource(type);
        Value none = Value.nullValue();
        String privateData = plugin.catalog().plansDeletions()
                ? ask(calls.plan(prior.attributes(), none, none, prior.privateData()))
                        .planned()
                        .privateData()
                : prior.privateData();
        Call.Reply<TypeCalls.State> reply =
                plugin.change(calls.apply(prior.attributes(), none, none, privateData), /* creates= */ false);
        plugin.check(reply.problems(), subject.address(), false);
        if (!reply.value().value().isNull()) {
            throw plugin.misbehaved("still had the " + type + " after deleting it");
        }
        return Optional.empty();
    }

    /** The older SDK may plan something else than it was proposed, such as a hash of a value that is ignored. */
    private Value withoutIgnored(TypeCalls calls, Value prior, Value planned) {
        return subject.ignored().all()
                ? prior
                : Ignoring.apply(subject.ignored(), calls.schema().block(), prior, planned);
    }

    /** A string or a bool is planned as it is configured, or as it was if the provider holds the two to be the same. */
    private void checkAgainstConfiguration(TypeCalls calls, Value prior, Value configured, Value planned) {
        calls.schema().attributes().forEach((name, attribute) -> {
            Value given = Parts.child(configured, name);
            Value value = Parts.child(planned, name);
            boolean fixed =
                    attribute.type().equals(Type.STRING) || attribute.type().equals(Type.BOOL);
            if (attribute.writeOnly() && !value.isNull()) {
                throw plugin.misbehaved("planned to store " + name + ", which is write-only");
            }
            if (fixed
                    && !attribute.writeOnly()
                    && given.isKnown()
                    && !given.isNull()
                    && !value.equals(given)
                    && !value.equals(Parts.child(prior, name))) {
                throw plugin.misbehaved("planned another " + name + " than the configuration has");
            }
        });
    }

    private void checkAgainstPlan(Value planned, TypeCalls.State result) {
        if (!result.value().isWhollyKnown()) {
            throw plugin.misbehaved("left a value unknown after the change");
        }
        List<String> contradicted = result.loose()
                ? List.of()
                : Contradictions.between(
                        planned,
                        Parts.withEmptyBlocks(resource(subject.type()).schema().block(), result.value()));
        if (!contradicted.isEmpty()) {
            throw plugin.misbehaved("gave " + String.join(", ", contradicted) + " another value than it had planned");
        }
    }

    /** An answer as it is stored, with the marks of the value that it stems from. */
    private Instance settled(TypeCalls calls, TypeCalls.State state, Value origin) {
        Value whole = Parts.withEmptyBlocks(calls.schema().block(), Parts.unknownsAsNull(state.value()));
        return new Instance(marked(calls, whole, origin), state.privateData());
    }

    private Value marked(TypeCalls calls, Value value, Value origin) {
        Value marked = PluginSchemas.markSensitive(
                StateFields.withMarksOf(value, origin), calls.schema().block());
        plugin.hide(marked);
        return marked;
    }

    private <T> T ask(Call<T> call) {
        return plugin.ask(call, subject.address());
    }

    private TypeCalls resource(String type) {
        return find(type, false);
    }

    private TypeCalls find(String type, boolean data) {
        return plugin.catalog()
                .type(subject.source(), type, data)
                .orElseThrow(() -> new ProviderException(
                        "unknown_type",
                        "The plugin " + plugin.title() + " has no " + (data ? "data source " : "resource type ") + type
                                + "."));
    }

    private static Value plain(@Nullable Instance instance) {
        return instance == null ? Value.nullValue() : instance.attributes().unmarkDeep();
    }
}
