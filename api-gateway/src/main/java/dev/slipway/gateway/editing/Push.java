package dev.slipway.gateway.editing;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.StateChange;
import dev.slipway.gateway.tfstate.Contents;
import dev.slipway.gateway.tfstate.Import;
import dev.slipway.gateway.tfstate.StateFile;
import dev.slipway.gateway.tfstate.StateFiles;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts a state file in the place of a stack's state. What the file cannot hold stays with each object that it still has. */
final class Push {
    private static final Pattern LINEAGE = Pattern.compile("\\P{Cntrl}{0,255}");

    private final List<StoredResource> incoming;
    private final StateChange.Pushed file;
    private final boolean force;

    /** {@code pool} is for the objects that the stack does not have yet. */
    Push(StateFile state, String pool, boolean force) {
        String lineage = requireNonNullElse(state.lineage(), "");
        if (!LINEAGE.matcher(lineage).matches()) {
            throw StateFiles.invalid("Its lineage is not one short line of text.");
        }
        Import conversion = new Import(state);
        this.incoming = conversion.objects(pool);
        this.file = new StateChange.Pushed(lineage.isEmpty() ? null : lineage, state.serial(), conversion.outputs());
        this.force = force;
    }

    int size() {
        return incoming.size();
    }

    Proposal onto(StackState state) {
        Map<String, StoredResource> left = new LinkedHashMap<>();
        state.resources().forEach(object -> left.put(object.address(), object));
        Map<String, StoredResource> earlier = earlierForms(left);
        List<StateEdit> edits = new ArrayList<>();
        for (StoredResource object : incoming) {
            StoredResource before = earlier.get(object.address());
            StoredResource after = before == null ? object : merge(before, object);
            if (!after.equals(before)) {
                edits.add(new StateEdit(before == null ? null : before.address(), after));
            }
        }
        left.keySet().forEach(address -> edits.add(new StateEdit(address, null)));
        if (!force) {
            guard(state, edits.isEmpty() && file.outputs().equals(state.outputs()));
        }
        return new Proposal(edits, file, Proposal.describe(edits), List.of());
    }

    /** Terraform's rules: anything may take the place of an empty state, and otherwise only a later form of the same. */
    private void guard(StackState state, boolean same) {
        if ((state.resources().isEmpty() && state.outputs().isEmpty()) || file.lineage() == null) {
            return;
        }
        String advice = " To overwrite the stack's state all the same, use -force, or ?force=true.";
        if (!file.lineage().equals(state.lineage())) {
            throw new RefusedException(
                    409,
                    "other_lineage",
                    "The file has the lineage " + file.lineage() + " and the stack " + state.lineage()
                            + ", so they are the states of different things." + advice);
        }
        if (file.serial() < state.serial()) {
            throw new RefusedException(
                    409,
                    "older_serial",
                    "The file has the serial " + file.serial() + ", and the stack's state is newer, with "
                            + state.serial() + "." + advice);
        }
        if (file.serial() == state.serial() && !same) {
            throw new RefusedException(
                    409,
                    "same_serial",
                    "The file differs from the stack's state, yet both have the serial " + state.serial()
                            + ". If you have edited it, raise its serial." + advice);
        }
    }

    /**
     * By address in the file, what the stack has for the same real object, which is taken out of {@code left}. That is
     * the one at that address if it has the same id, or else the only one of that type and id.
     */
    private Map<String, StoredResource> earlierForms(Map<String, StoredResource> left) {
        Map<String, StoredResource> earlier = new HashMap<>();
        if (left.isEmpty()) {
            return earlier;
        }
        List<StoredResource> unmatched = new ArrayList<>();
        for (StoredResource object : incoming) {
            StoredResource there = left.get(object.address());
            if (there != null
                    && (there.object().equals(object.object())
                            || identity(there).equals(identity(object)))) {
                earlier.put(object.address(), there);
                left.remove(object.address());
            } else {
                unmatched.add(object);
            }
        }
        Map<Identity, List<StoredResource>> elsewhere =
                left.values().stream().collect(Collectors.groupingBy(Push::identity));
        unmatched.stream().collect(Collectors.groupingBy(Push::identity)).forEach((identity, objects) -> {
            List<StoredResource> candidates = elsewhere.getOrDefault(identity, List.of());
            if (objects.size() == 1 && candidates.size() == 1) {
                earlier.put(objects.getFirst().address(), candidates.getFirst());
                left.remove(candidates.getFirst().address());
            }
        });
        return earlier;
    }

    private record Identity(String type, Value id) {}

    private static Identity identity(StoredResource object) {
        Value attributes = Contents.of(object);
        return new Identity(
                type(object),
                attributes.attribute("id").filter(id -> !id.isNull()).orElse(attributes));
    }

    private static StoredResource merge(StoredResource before, StoredResource pushed) {
        ResourceOrigin origin = pushed.origin();
        // An object stays with the kind that made it, though its type is built in.
        boolean byPlugin = before.origin().byPlugin() && pushed.object().stateFields() != null;
        boolean same = Contents.same(before, pushed, type(pushed));
        boolean sameDependencies = Set.copyOf(origin.dependencies())
                .equals(Set.copyOf(before.origin().dependencies()));
        return new StoredResource(
                pushed.address(),
                new ResourceOrigin(
                        origin.provider(),
                        origin.providerConfiguration(),
                        byPlugin ? ResourceOrigin.ProviderKind.PLUGIN : origin.providerKind(),
                        before.origin().pool(),
                        sameDependencies ? before.origin().dependencies() : origin.dependencies(),
                        origin.createBeforeDestroy(),
                        before.origin().providerArguments(),
                        same ? before.origin().plugin() : null),
                same ? before.object() : pushed.object(),
                pushed.tainted(),
                before.teardown(),
                pushed.tainted() == before.tainted() ? before.provisioning() : null,
                before.services());
    }

    private static String type(StoredResource object) {
        return ObjectAddress.parse(object.address()).instance().type();
    }
}
