package dev.slipway.planner.plan;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.contracts.planning.OpenIntent;
import dev.slipway.contracts.planning.PluginChoices;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Milestone;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks the providers what the interrupted creations of earlier runs have made, before anything else is planned. */
final class Settlement {
    private final StackState state;

    private final Problems warnings;
    private final Set<String> taken = new HashSet<>();
    private final SortedMap<String, StateEdit> edits = new TreeMap<>();

    Settlement(StackState state, Problems warnings) {
        this.state = state;

        this.warnings = warnings;
    }

    Milestone ask(Agenda agenda, Questions questions, ProviderArguments arguments) {
        Map<ProviderGroup, List<OpenIntent>> groups = state.intents().stream()
                .collect(Collectors.groupingBy(
                        intent -> ProviderGroup.of(
                                intent.origin().withProviderArguments(arguments.of(intent.origin())),
                                InstanceAddress.parse(intent.address()),
                                PluginChoices.NONE),
                        LinkedHashMap::new,
                        Collectors.toList()));
        if (!groups.isEmpty()) {
            state.resources().forEach(resource -> taken.add(resource.address()));
        }
        return agenda.all(groups.entrySet().stream()
                .map(group -> questions.ask(
                        group.getKey().refreshing(Ids.Purpose.SETTLE, OpenIntent::address, OpenIntent::object),
                        group.getValue(),
                        (intent, answer) -> settle(intent, answer.refreshed())))
                .toList());
    }

    /** One for each intent, with the object that it made, if any. */
    Collection<StateEdit> edits() {
        return edits.values();
    }

    /** An object that was to replace another is not worth the risk of swapping them now, so it is deposed. */
    private void settle(OpenIntent intent, @Nullable ResourceObject found) {
        StoredResource adopted = null;
        if (found != null) {
            String address =
                    taken.add(intent.address()) ? intent.address() : Ids.deposed(intent.address(), intent.batch());
            adopted = new StoredResource(address, intent.origin(), found, true, null, Provisioning.UNFINISHED);
            warnings.add(Diagnostic.warning(
                    "Object adopted",
                    "An earlier run was interrupted while it created " + intent.address()
                            + ". The object exists, so this plan takes it into the state.",
                    null));
        }
        edits.put(intent.batch(), new StateEdit(null, adopted, intent.batch()));
    }
}
