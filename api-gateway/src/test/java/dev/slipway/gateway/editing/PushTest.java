package dev.slipway.gateway.editing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.planning.Provisioners;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.tfstate.Export;
import dev.slipway.gateway.tfstate.StateFiles;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PushTest {
    private static final Provisioners TEARDOWN = new Provisioners("bundle", List.of(), List.of());
    private static final StoredResource PLAIN = States.object("null_resource.a");
    private static final StoredResource KEPT =
            PLAIN.with(PLAIN.origin(), TEARDOWN).withTaint(true, Provisioning.NOT_BEGUN);

    private final StackState stack = States.of(KEPT);

    @Test
    void pushingWhatWasPulledChangesNoObject() {
        assertThat(push(stack, false).onto(stack).edits()).isEmpty();
    }

    @Test
    void anObjectKeepsWhatTheFileCannotHoldWhenItMovesOrIsUntainted() {
        assertThat(push(later(PLAIN.at("null_resource.b")), false).onto(stack).edits())
                .containsExactly(new StateEdit(
                        "null_resource.a", KEPT.at("null_resource.b").withTaint(false, null)));
    }

    @Test
    void aReplacementInheritsNothing() {
        List<StateEdit> edits = push(later(States.object("null_resource.other").at("null_resource.a")), false)
                .onto(stack)
                .edits();
        assertThat(edits).map(StateEdit::from).containsExactly(null, "null_resource.a");
        assertThat(edits.getFirst().to().teardown()).isNull();
        assertThat(edits.getFirst().to().origin().pool()).isEqualTo("default");
    }

    @ParameterizedTest
    @CsvSource({"other, 9, other_lineage", "lineage, 4, older_serial", "lineage, 5, same_serial"})
    void onlyALaterFormOfTheSameStateIsTakenWithoutForce(String lineage, long serial, String code) {
        StackState file = new StackState(lineage, serial, List.of(), Map.of());
        assertThatThrownBy(() -> push(file, false).onto(stack))
                .isInstanceOfSatisfying(
                        RefusedException.class,
                        refusal -> assertThat(refusal.error().code()).isEqualTo(code));
        assertThat(push(file, true).onto(stack).edits()).containsExactly(new StateEdit("null_resource.a", null));
        assertThat(push(file, false).onto(States.of()).pushed().lineage()).isEqualTo(lineage);
    }

    private static StackState later(StoredResource object) {
        return new StackState("lineage", 6, List.of(object), Map.of());
    }

    private static Push push(StackState file, boolean force) {
        return new Push(StateFiles.read(Json.bytes(Export.of(file))), "default", force);
    }
}
