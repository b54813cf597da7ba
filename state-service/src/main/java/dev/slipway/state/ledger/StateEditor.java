package dev.slipway.state.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.state.StateChange;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Refusals;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules for changing a stack's objects without a provider. It does no I/O. */
public final class StateEditor {

    private final StackRow stack;
    private final Vault vault;

    StateEditor(StackRow stack, Vault vault) {
        this.stack = stack;
        this.vault = vault;
    }

    /** The addresses whose rows give way. */
    static List<String> addresses(List<StateEdit> edits) {
        return edits.stream()
                .flatMap(edit -> Stream.concat(
                        Stream.ofNullable(edit.from()),
                        Stream.ofNullable(edit.to()).map(StoredResource::address)))
                .toList();
    }

    /** The rows that take their place, each made when it is asked for. {@code hostKeys} are by the old addresses. */
    Stream<ResourceRow> edit(List<StateEdit> edits, Map<String, String> hostKeys) {
        stack.serial++;
        return edits.stream()
                .flatMap(edit -> Stream.ofNullable(edit.to())
                        .map(resource -> new ResourceRow(
                                stack.name,
                                resource,
                                edit.from() == null
                                        ? ResourceRow.NO_KEYS
                                        : hostKeys.getOrDefault(edit.from(), ResourceRow.NO_KEYS),
                                vault)));
    }

    /** Refuses a user's change unless the state is as it was when the change was worked out, and no run is using it. */
    void admit(StateChange change) {
        if (stack.activeRun != null) {
            throw StateChange.busy(stack.activeRun);
        }
        if (stack.serial != change.baseSerial()) {
            throw Refusals.conflict(
                    StateChange.OVERTAKEN, "Something else changed the stack's state meanwhile. Try again.");
        }
    }

    /** Follows the edits of a state file. The serial never falls, or a stale plan could pass for a fresh one. */
    void adopt(StateChange.Pushed file, long baseSerial) {
        String lineage = requireNonNullElse(file.lineage(), stack.lineage);
        stack.setOutputs(file.outputs(), vault);
        boolean changed = stack.serial != baseSerial || !lineage.equals(stack.lineage);
        stack.serial = Math.max(file.serial(), changed ? baseSerial + 1 : baseSerial);
        stack.lineage = lineage;
        stack.pushed = true;
    }

    /** Only other services move the serial: apart from those, a waiting plan has all that it needs for its removals. */
    void amend(List<Decisions.Amendment> amendments, List<ResourceRow> rows) {
        Map<String, Decisions.Amendment> byAddress =
                amendments.stream().collect(Collectors.toMap(Decisions.Amendment::address, amendment -> amendment));
        for (ResourceRow row : rows) {
            Decisions.Amendment amendment = requireNonNull(byAddress.get(row.address));
            StoredResource stored = row.stored(vault);
            row.replace(amendment.applyTo(stored), row.hostKeys, vault);
            if (!stored.services().equals(amendment.services())) {
                stack.serial++;
            }
        }
    }
}
