package dev.slipway.executor.cloud;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.ProviderSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.configuration.schema.Timeouts;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.provider.Provider;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.provider.SchemaProvider;
import dev.slipway.executor.step.StepContext;
import dev.slipway.hcl.value.Value;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One step's use of a cloud. It does all that follows from the schemas, and leaves the calls to the types. */
public final class CloudProvider<S extends Session> implements Provider {
    private static final String ID = "id";

    private final Cloud<S> cloud;
    private final ProviderSchema schemas;
    private final Sessions<S> sessions;
    private final StepContext context;
    /** Absent until it is configured, and while an argument is unknown. */
    private final Sessions<S>.@Nullable Shared shared;

    private CloudProvider(Sessions<S> sessions, StepContext context, Sessions<S>.@Nullable Shared shared) {
        this.cloud = sessions.cloud;
        this.schemas = cloud.provider().schema();
        this.sessions = sessions;
        this.context = context;
        this.shared = shared;
    }

    /** The cloud is made when a step first needs it, so that its libraries cost the other runs nothing. */
    public static <S extends Session> Provider.Factory factory(Supplier<Cloud<S>> maker) {
        return new Provider.Factory() {
            private @Nullable Sessions<S> sessions;

            @Override
            public synchronized Provider open(StepContext context) {
                if (sessions == null) {
                    sessions = new Sessions<>(maker.get());
                }
                return new CloudProvider<>(sessions, context, null);
            }
        };
    }

    @Override
    public Map<String, ResourceSchema> schema() {
        return schemas.resources();
    }

    @Override
    public Provider configure(Value configuration) {
        if (!configuration.isWhollyKnown()) {
            return this;
        }
        BlockSchema block = schemas.arguments();
        Attributes arguments =
                Proposal.of(block, null, new Attributes(block.type(), configuration.unmarkDeep()), new HashSet<>());
        return new CloudProvider<>(sessions, context, sessions.enter(context.run(), arguments, context.surroundings()));
    }

    @Override
    public void validate(String type, Value configuration) {
        SchemaProvider.check(type, schemaOf(type), configuration);
    }

    @Override
    public Instance upgradeState(String type, long schemaVersion, Instance stored) {
        if (schemaVersion > schemaOf(type).version()) {
            throw new ProviderException("newer_state", "This " + type + " was stored by a newer release of Slipway.");
        }
        return new Instance(
                completed(schemaOf(type).block(), new Attributes(schemaOf(type).type(), stored.attributes()))
                        .toValue(),
                stored.privateData());
    }

    @Override
    public Planned plan(String type, @Nullable Instance prior, Value configuration) {
        BlockSchema schema = schemaOf(type).block();
        if (prior == null && shared != null && context.earlierIntent().isEmpty()) {
            // A bad credential fails the plan, though planning itself makes no call.
            session(call(Duration.ofMinutes(5)));
        }
        Attributes before = prior == null ? null : plain(type, prior.attributes());
        Set<String> replacing = new TreeSet<>();
        Attributes planned = Proposal.of(schema, before, plain(type, configuration), replacing);
        cloud.plan(shared == null ? null : shared.arguments(), schemaOf(type), planned);
        logic(type).plan(before, plain(type, configuration), planned, replacing);
        if (prior != null && Notes.of(prior.privateData()).unfit()) {
            replacing.add(ID);
        }
        return new Planned(Marks.restore(schema, configuration, planned), List.copyOf(replacing));
    }

    @Override
    public Optional<Instance> apply(
            String type, @Nullable Instance prior, @Nullable Value planned, String clientToken) {
        if (prior == null) {
            Call call = call(type, plain(type, requireNonNull(planned)), "create");
            return Optional.of(new Creation<>(logic(type), schemaOf(type), context, planned, call)
                    .run(clientToken, (notes, search) -> session(type, notes, search)));
        }
        try {
            if (planned != null) {
                return Optional.of(update(type, prior, planned));
            }
            Attributes object = plain(type, prior.attributes());
            Call call = call(type, object, "delete");
            logic(type).delete(session(type, Notes.of(prior.privateData()), call), object, call);
            return Optional.empty();
        } catch (ProviderException e) {
            // The object is in the state, and the next refresh shows what became of it.
            throw e.status() == StepStatus.INTERRUPTED ? new ProviderException(e.code(), e.getMessage()) : e;
        }
    }

    /** Given an intent in place of an object, it reads what the launch made, if anything. */
    @Override
    public Optional<Instance> read(String type, Instance prior) {
        Notes notes = Notes.of(prior.privateData());
        Attributes object = plain(type, prior.attributes());
        Call call = call(type, object, "read");
        S session = session(type, notes, call);
        Intent intent = notes.intent();
        if ((intent != null && !object.has(ID) && !logic(type).find(session, object, intent, call))
                || !logic(type).read(session, object, call)) {
            return Optional.empty();
        }
        boolean unfit = notes.unfit() || (intent != null && !logic(type).keepsUnfinished());
        return Optional.of(new Instance(
                settled(schemaOf(type), prior.attributes(), object),
                new Notes(session.account(), null, unfit).encode()));
    }

    @Override
    public Instance importResource(String type, String id) {
        Attributes object = new Attributes(schemaOf(type).type());
        schemaOf(type).attributes().forEach((name, attribute) -> {
            if (attribute.computed()) {
                object.set(name, requireNonNullElse(attribute.traits().fallback(), Value.unknown(attribute.type())));
            }
        });
        Call call = call(type, object, "read");
        logic(type).importId(session(call), id, object, call);
        return new Instance(object.toValue(), "");
    }

    @Override
    public Value readDataSource(String type, Value configuration) {
        CloudDataSource<S> source = cloud.dataSources().get(type);
        ResourceSchema schema = schemas.dataSources().get(type);
        if (source == null || schema == null) {
            throw new ProviderException("unknown_type", "This executor has no data source " + type + ".");
        }
        SchemaProvider.check(type, schema, configuration);
        Attributes object = Proposal.of(
                schema.block(), null, new Attributes(schema.type(), configuration.unmarkDeep()), new HashSet<>());
        Call call = call(Timeouts.of(schema.block(), object, "read"));
        source.read(session(call), object, call);
        return settled(schema, configuration, object);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public void close() {
        if (shared != null) {
            sessions.leave(shared);
        }
    }

    private Instance update(String type, Instance prior, Value planned) {
        Attributes before = plain(type, prior.attributes());
        Attributes object = plain(type, planned);
        if (before.toValue().equals(object.toValue())) {
            // Only the marks change.
            return new Instance(planned, prior.privateData());
        }
        Call call = call(type, object, "update");
        S session = session(type, Notes.of(prior.privateData()), call);
        logic(type).update(session, before, object, call);
        if (!logic(type).read(session, object, call)) {
            throw new ProviderException("object_gone", before.string(ID) + " was deleted while it was being changed.");
        }
        return new Instance(
                settled(schemaOf(type), planned, object), new Notes(session.account(), null, false).encode());
    }

    private S session(Call call) {
        String name = cloud.provider().localName();
        if (shared == null) {
            throw new ProviderException(
                    "provider_unknown",
                    "The arguments of the provider \"" + name
                            + "\" are not all known. Set the variables that they use, or first apply what they depend on, with -target.");
        }
        return call.join(() -> "the login of the provider \"" + name + "\"", shared.session);
    }

    private S session(String type, Notes notes, Call call) {
        S session = session(call);
        if (notes.account() != null && !logic(type).reaches(session, notes.account())) {
            throw new ProviderException(
                    "other_account",
                    "The object is in " + notes.account() + ", but the provider is logged in to " + session.account()
                            + ", where it would seem to be gone. Use the earlier settings, or forget it with slipway state rm.");
        }
        return session;
    }

    /** Adds the attributes that a later release gave to the nested blocks. */
    private static Attributes completed(BlockSchema schema, Attributes stored) {
        schema.blocks().forEach((name, nested) -> {
            if (stored.has(name)) {
                boolean sensitive = stored.get(name).isSensitive();
                stored.setBlocks(
                        name,
                        stored.blocks(name).stream()
                                .map(block -> completed(nested.block(), block))
                                .toList());
                stored.set(name, stored.get(name).markSensitiveIf(sensitive));
            }
        });
        return stored;
    }

    private static Value settled(ResourceSchema schema, Value before, Attributes read) {
        return Marks.restore(
                schema.block(),
                before,
                Zeros.settle(schema.block(), new Attributes(schema.type(), before.unmarkDeep()), read));
    }

    private Call call(String type, Attributes object, String operation) {
        return call(Timeouts.of(schemaOf(type).block(), object, operation));
    }

    private Call call(Duration limit) {
        return new Call(context.cancellation(), limit, context::notice);
    }

    private Attributes plain(String type, Value object) {
        return new Attributes(schemaOf(type).type(), object.unmarkDeep());
    }

    private CloudType<S> logic(String type) {
        return requireNonNull(cloud.types().get(type), type);
    }

    private ResourceSchema schemaOf(String type) {
        return requireNonNull(schemas.resources().get(type), type);
    }
}
