package dev.slipway.executor.cloud;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.provider.Provider;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.step.StepContext;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Takes one new object from its intent to its first reading, from wherever an earlier executor left off. */
final class Creation<S extends Session> {
    private static final String ID = "id";
    private static final Duration SEARCH_LIMIT = Duration.ofMinutes(5);
    private static final Duration UNMARKING_LIMIT = Duration.ofSeconds(20);

    private final CloudType<S> type;
    private final ResourceSchema schema;
    private final StepContext context;
    private final Value planned;
    private final Attributes object;
    private final Call call;
    /** Whether something may exist that {@link #object} does not name. */
    private boolean inDoubt;

    private @Nullable String account;

    Creation(CloudType<S> type, ResourceSchema schema, StepContext context, Value planned, Call call) {
        this.type = type;
        this.schema = schema;
        this.context = context;
        this.planned = planned;
        this.object = new Attributes(schema.type(), planned.unmarkDeep());
        this.call = call;
        this.inDoubt = context.earlierIntent().isPresent();
    }

    /** {@code login} gives a session, which must be with the account in the notes. */
    Provider.Instance run(String token, BiFunction<Notes, Call, S> login) {
        Optional<ResourceObject> earlier = context.earlierIntent();
        Notes notes = earlier.map(stored -> Notes.of(stored.privateData())).orElse(Notes.NONE);
        try {
            // What an earlier executor may have made is looked for even in a run that is being cancelled.
            Call search = inDoubt ? call.aftermath(SEARCH_LIMIT) : call;
            S session = login.apply(notes, search);
            account = session.account();
            Intent intent = notes.intent();
            if (intent == null || !recover(session, earlier.orElseThrow(), intent, search)) {
                intent = launch(session, token);
            } else if (type instanceof Unmarking<S>) {
                // Once the mark is gone, only the id leads to the object.
                store(intent);
            }
            type.finish(session, object, intent, call);
            call.within(Duration.ofMinutes(2))
                    .until(() -> object.string(ID) + " to show in the cloud", () -> type.read(session, object, call));
            unmark(session);
            return instance(new Notes(account, null, false));
        } catch (ProviderException e) {
            throw explain(e);
        }
    }

    private boolean recover(S session, ResourceObject stored, Intent intent, Call search) {
        Attributes earlier = new Attributes(
                schema.type(), ValueCodec.decode(stored.attributes()).unmarkDeep());
        boolean found = earlier.has(ID) || find(session, earlier, intent, search);
        inDoubt = false;
        if (found) {
            schema.type().attributes().keySet().forEach(name -> object.set(name, earlier.get(name)));
            call.notice("Carrying on with " + object.string(ID) + ", which an earlier executor created.");
        }
        return found;
    }

    /** A search that has to wait for a long launch goes on in the creation's own time, where it can be cancelled. */
    private boolean find(S session, Attributes earlier, Intent intent, Call search) {
        try {
            return type.find(session, earlier, intent, search);
        } catch (ProviderException e) {
            if (!e.code().equals(ProviderException.TIMEOUT)) {
                throw e;
            }
            return type.find(session, earlier, intent, call);
        }
    }

    private Intent launch(S session, String token) {
        call.check();
        Intent intent = new Intent(token, type.prepare(session, object, call), Instant.now());
        store(intent);
        call.check();
        try {
            type.launch(session, object, intent, call);
        } catch (ProviderException e) {
            inDoubt = e.status() != StepStatus.FAILED;
            throw e;
        }
        try {
            store(intent);
        } catch (CancellationException e) {
            type.abandon(session, object, intent);
            throw e;
        }
        return intent;
    }

    /** The object is whole either way, so a failure here is no failure of its creation. */
    private void unmark(S session) {
        if (type instanceof Unmarking<S> unmarking) {
            try {
                unmarking.unmark(session, object, call.aftermath(UNMARKING_LIMIT));
            } catch (ProviderException e) {
                call.notice(object.string(ID) + " keeps the tag " + Intent.TAG + ". " + e.getMessage());
            }
        }
    }

    private void store(Intent intent) {
        try {
            context.intend(new ResourceObject(
                    ValueCodec.encode(Marks.restore(schema.block(), planned, object)),
                    schema.version(),
                    new Notes(account, intent, false).encode()));
        } catch (InterruptedException e) {
            throw Call.letGo();
        }
    }

    private ProviderException explain(ProviderException failure) {
        if (object.has(ID)) {
            return failure.leaving(instance(new Notes(account, null, !type.keepsUnfinished())));
        }
        if (inDoubt) {
            return ProviderException.uncertain(
                    failure.code(),
                    failure.getMessage()
                            + " It is not known whether the object was made. The next run looks for it, and keeps it if it was.");
        }
        return failure.status() == StepStatus.CANCELLED
                ? failure
                : new ProviderException(failure.code(), failure.getMessage());
    }

    private Provider.Instance instance(Notes notes) {
        Attributes settled = Zeros.settle(schema.block(), new Attributes(schema.type(), planned.unmarkDeep()), object);
        return new Provider.Instance(Marks.restore(schema.block(), planned, settled), notes.encode());
    }
}
