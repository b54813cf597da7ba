package dev.slipway.planner.engine;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.evaluation.Secrets;
import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.configuration.schema.Timeouts;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.PluginWork;
import dev.slipway.contracts.work.ProviderWork;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.hcl.value.ValueCodec;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Names the batches and steps of a run, so that a repeated decision names the same ones. */
public final class Ids {
    /** What a batch does for its address. The first five change nothing, and the API does not list them. */
    public enum Purpose {
        DESCRIBE,
        FUNCTIONS,
        SETTLE,
        PLAN,
        REFRESH,
        READ,
        TEARDOWN,
        DELETE,
        CHANGE,
        PROVISION,
        SERVICE
    }

    private static final Duration PROVIDER_TIMEOUT = Duration.ofHours(1);

    private final RunSnapshot run;

    public Ids(RunSnapshot run) {
        this.run = run;
    }

    public String batch(String address, Purpose purpose) {
        return Digests.id(run.id(), address, purpose.name());
    }

    /** The batch about one of an object's stored services. */
    public String service(String address, int position) {
        return batch(address + " " + position, Purpose.SERVICE);
    }

    public static String step(String batch, int position) {
        return Digests.id(batch, Integer.toString(position));
    }

    /** Where an instance's old object is kept from the creation of its replacement to its own deletion. */
    public String deposed(String address) {
        return deposed(address, run.id());
    }

    /** The same, with a key that derives from {@code source}. */
    public static String deposed(String address, String source) {
        return new ObjectAddress(
                        InstanceAddress.parse(address),
                        Digests.id(source, address).substring(0, 8))
                .toString();
    }

    /** The address of the object that a planned instance's deletion removes. */
    public String doomed(Plan.Instance instance) {
        return instance.action() == ChangeAction.REPLACE && instance.createFirst()
                ? deposed(instance.address())
                : instance.address();
    }

    /** A batch of one call to a provider. */
    public NewBatch providerCall(
            String address, Purpose purpose, String pool, ProviderWork call, List<String> secrets, StateEffect effect) {
        String id = batch(address, purpose);
        BatchInput.Step step = new BatchInput.Step(step(id, 0), timeoutOf(call), 0, false, call);
        Set<String> masked = new TreeSet<>(secrets);
        if (call.providerArguments() != null) {
            masked.addAll(Secrets.in(ValueCodec.decode(call.providerArguments())));
        }
        if (call.plugin() != null) {
            // A plugin may quote what it stored, in an error or as it crashes.
            priorsOf(call).forEach(prior -> masked.addAll(Secrets.in(ValueCodec.decode(prior.attributes()))));
        }
        return routed(id, pool, id, address, new BatchInput(List.of(step), List.copyOf(masked), null), effect);
    }

    /** A batch of one question to a plugin, which {@code subject} tells from the run's others. */
    public NewBatch pluginCall(String subject, Purpose purpose, String pool, PluginWork call, List<String> secrets) {
        String id = batch(subject, purpose);
        BatchInput.Step step = new BatchInput.Step(step(id, 0), PROVIDER_TIMEOUT, 0, false, call);
        return routed(id, pool, id, subject, new BatchInput(List.of(step), secrets, null), new StateEffect.None());
    }

    /** The step of a batch that is part of planning, which no plan announces. */
    public static NewStep readOnlyStep(NewBatch batch) {
        return new NewStep(step(batch.id(), 0), batch.id(), batch.address(), "plan", null, null, 0, true);
    }

    private static Stream<ResourceObject> priorsOf(ProviderWork call) {
        return switch (call) {
            case PlanResources plan ->
                plan.instances().stream().flatMap(instance -> Stream.ofNullable(instance.prior()));
            case ApplyResource apply -> Stream.ofNullable(apply.prior());
            case ReadData read -> Stream.empty();
        };
    }

    /**
     * Batches with the same {@code affinity}, such as a host, travel under one key, and so do all that do local work. The
     * key is salted, because a host's name may be sensitive.
     */
    public NewBatch routed(
            String id, String pool, String affinity, String address, BatchInput input, StateEffect effect) {
        boolean local = input.steps().stream().anyMatch(step -> step.work().local());
        return new NewBatch(id, pool, Digests.id(run.seed(), local ? "" : affinity), address, input, effect);
    }

    /** A cloud's call, and a plugin's change, keeps to its own {@code timeouts}, and says what it was waiting for. */
    private static Duration timeoutOf(ProviderWork call) {
        boolean patient = call.plugin() == null
                ? BuiltInProvider.at(call.provider())
                        .filter(BuiltInProvider::isCloud)
                        .isPresent()
                : call instanceof ApplyResource;
        return patient ? PROVIDER_TIMEOUT.plus(Timeouts.LONGEST) : PROVIDER_TIMEOUT;
    }
}
