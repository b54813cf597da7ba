package dev.slipway.state.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.StateChangeView;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.state.StateChange;
import dev.slipway.contracts.work.ResourceObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StateEditorTest {
    private final Books books = new Books(Action.APPLY, true);

    private static StoredResource object(String address) {
        return new StoredResource(address, Books.ORIGIN, new ResourceObject(address, 0, ""), false);
    }

    @Test
    void objectsMoveAtOnceAndKeepTheirHostKeys() {
        List<StateEdit> edits = List.of(
                new StateEdit("a", object("a").at("b")),
                new StateEdit("b", object("b").at("c")),
                new StateEdit(null, object("a")),
                new StateEdit("d", null));
        Map<String, String> hostKeys = Map.of("a", "{\"a\":\"key\"}", "b", "{\"b\":\"key\"}");

        List<ResourceRow> rows =
                new StateEditor(books.stack, books.vault).edit(edits, hostKeys).toList();

        assertThat(StateEditor.addresses(edits)).containsOnly("a", "b", "c", "d");
        assertThat(rows)
                .map(row -> row.stored(books.vault))
                .containsExactly(object("a").at("b"), object("b").at("c"), object("a"));
        assertThat(rows).map(row -> row.pinnedKeys().keySet()).containsExactly(Set.of("a"), Set.of("b"), Set.of());
        assertThat(books.stack.serial).isEqualTo(1);
    }

    @Test
    void aUsersChangeNeedsTheSameSerialAndNoActiveRun() {
        StateEditor editor = new StateEditor(books.stack, books.vault);
        StateChange change = new StateChange(
                0, List.of(), null, null, new StateChange.Receipt("", new StateChangeView(0, List.of(), List.of())));
        editor.admit(change);

        books.stack.serial++;
        assertThatThrownBy(() -> editor.admit(change)).hasMessageContaining("meanwhile");
        books.ledger().start(Books.SETTINGS);
        assertThatThrownBy(() -> editor.admit(change)).hasMessageContaining("is using this stack's state");
    }

    @Test
    void aPushTakesTheFilesSerialButNeverLowersTheStacks() {
        StateEditor editor = new StateEditor(books.stack, books.vault);
        assertThat(books.stack.history(books.vault).untouched()).isTrue();

        editor.adopt(new StateChange.Pushed("theirs", 40, Map.of()), 0);
        assertThat(books.stack.serial).isEqualTo(40);
        assertThat(books.stack.history(books.vault).untouched()).isFalse();

        editor.adopt(new StateChange.Pushed("theirs", 40, Map.of()), 40);
        assertThat(books.stack.serial).isEqualTo(40);

        editor.adopt(new StateChange.Pushed("forced", 2, Map.of()), 40);
        assertThat(books.stack.serial).isEqualTo(41);
        assertThat(books.stack.lineage).isEqualTo("forced");
    }

    @Test
    void aRunsEditsAreAdmittedOnce() {
        assertThat(books.ledger().admitEdits()).isTrue();
        assertThat(books.ledger().admitEdits()).isFalse();
    }
}
