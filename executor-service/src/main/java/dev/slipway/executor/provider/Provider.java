package dev.slipway.executor.provider;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.step.StepContext;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A source of resource types, shaped like Terraform's plugin protocol. Values may be sensitive anywhere, and unknown in
 * {@link #validate} and {@link #plan}. Calls block, come from many threads at once, and fail with a {@link
 * ProviderException}.
 */
public interface Provider extends AutoCloseable {
    /** By resource type. */
    Map<String, ResourceSchema> schema();

    /** This provider, set up with the arguments of a {@code provider} block, some of which may be unknown in a plan. */
    Provider configure(Value configuration);

    void validate(String type, Value configuration);

    /** Brings an object that an older schema stored up to the current one. */
    Instance upgradeState(String type, long schemaVersion, Instance stored);

    /** A stored object, under the current schema. */
    default Instance load(String type, ResourceObject stored) {
        Instance instance = new Instance(ValueCodec.decode(stored.attributes()), stored.privateData());
        return upgradeState(type, stored.schemaVersion(), instance);
    }

    default ResourceObject store(String type, Instance instance) {
        int version = requireNonNull(schema().get(type)).version();
        return new ResourceObject(ValueCodec.encode(instance.attributes()), version, instance.privateData());
    }

    /** What the instance would become. There is no {@code prior} for a create. */
    Planned plan(String type, @Nullable Instance prior, Value configuration);

    /**
     * Creates if there is no {@code prior}, deletes if nothing is {@code planned}, and otherwise updates.
     *
     * @param clientToken the same whenever this one change is repeated, which must then not make a second object
     * @return the instance, unless it was deleted
     */
    Optional<Instance> apply(String type, @Nullable Instance prior, @Nullable Value planned, String clientToken);

    /** The {@link #apply} of a create or an update, for a provider that needs more of the plan than its attributes. */
    default Instance change(
            String type, @Nullable Instance prior, Value configuration, Planned planned, String clientToken) {
        return apply(type, prior, planned.attributes(), clientToken).orElseThrow();
    }

    /** The instance as it is now; empty if it is gone. */
    Optional<Instance> read(String type, Instance prior);

    Instance importResource(String type, String id);

    Value readDataSource(String type, Value configuration);

    /** Whether its calls wait for a network, so that those for many instances are best made at once. */
    default boolean isRemote() {
        return false;
    }

    /** This provider, for the calls about one instance, which its diagnostics then name. It needs no closing. */
    default Provider about(String address) {
        return this;
    }

    /** What it has had to say so far about calls that succeeded. */
    default List<Problem> warnings() {
        return List.of();
    }

    /** Ends one step's use of it. */
    @Override
    default void close() {}

    /** Gives a step its provider, or refuses it one. */
    interface Factory {
        Provider open(StepContext context) throws FailureException, InterruptedException;
    }

    /** An object that a provider manages, and the provider's private notes about it. */
    record Instance(Value attributes, String privateData) {}

    /**
     * A change.
     *
     * @param requiresReplace the attributes that differ, and cannot be changed in place
     * @param privateData the provider's notes for carrying it out
     */
    record Planned(Value attributes, List<String> requiresReplace, String privateData) {
        public Planned(Value attributes, List<String> requiresReplace) {
            this(attributes, requiresReplace, "");
        }
    }
}
