package dev.slipway.gateway.editing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Target;
import dev.slipway.contracts.planning.OpenIntent;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.state.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateObjectsTest {
    private final StateObjects state = States.at(
            "t.a t.a_ t.ab t.b[0] t.b[1] module.m[0].t.c module.m[1].t.c module.m[1].module.n.t.d module.mm.t.e");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t.a            | t.a t.a_
            t.b t.b[1]     | t.b[0] t.b[1]
            t.b[1]         | t.b[1]
            module.m[1]    | module.m[1].t.c module.m[1].module.n.t.d
            module.m       | module.m[0].t.c module.m[1].t.c module.m[1].module.n.t.d
            """)
    void anAddressRemovesAllThatItStandsFor(String targets, String removed) {
        assertThat(remove(targets).edits())
                .allMatch(edit -> edit.to() == null)
                .map(edit -> States.shorten(edit.from()))
                .containsExactly(removed.split(" ", -1));
    }

    @Test
    void oneAddressThatStandsForNothingStopsAll() {
        assertThatThrownBy(() -> remove("t.a t.b[2]")).hasMessage("The state has no t.b[2]. It has t.b[0], t.b[1].");
        assertThatThrownBy(() -> remove("data.t.a")).hasMessageContaining("data sources are read by each run");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t.a          | t.z               | t.z t.z_
            t.a          | t.a[0]            | t.a[0] t.a[0]_
            t.a          | t.b[2]            | t.b[2] t.b[2]_
            t.b          | module.x[0].t.b   | module.x[0].t.b[0] module.x[0].t.b[1]
            t.b[1]       | t.z               | t.z
            t.b[1]       | t.b["one"]        | t.b["one"]
            module.m     | module.x          | module.x[0].t.c module.x[1].t.c module.x[1].module.n.t.d
            module.m[0]  | module.x.module.y | module.x.module.y.t.c
            module.mm    | module.m[2]       | module.m[2].t.e
            module.mm    | module.mm.module.inner | module.mm.module.inner.t.e
            """)
    void aMoveKeepsKeysUnlessItNamesOne(String from, String to, String moved) {
        assertThat(move(from, to, state).edits())
                .map(edit -> States.shorten(edit.to().address()))
                .containsExactly(moved.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t.a       | t.a       | to itself
            t.a       | u.a       | keeps its type
            t.a       | module.x  | a module moves to a module
            t.a       | t.b       | has t.b[0] already
            t.b[0]    | t.b[1]    | has t.b[1] already
            t.b       | t.z[0]    | Name one by its key
            module.mm | module.m  | has module.m[0].t.c already
            t.z       | t.y       | has no t.z
            """)
    void aMoveThatWouldLoseSomethingIsRefused(String from, String to, String message) {
        assertThatThrownBy(() -> move(from, to, state))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(message);
    }

    @Test
    void dependantsFollowAMove() {
        StateObjects chain = new StateObjects(
                States.of(States.object("t.a[0]"), States.object("t.a[1]"), States.object("t.b", "t.a", "data.t.d")));
        assertThat(move("t.a", "t.z", chain).edits().getLast().to().origin().dependencies())
                .containsExactly("data.t.d", "t.z");
        assertThat(move("t.a[1]", "t.z", chain).edits().getLast().to().origin().dependencies())
                .containsExactly("data.t.d", "t.a", "t.z");
    }

    @Test
    void aUsersTaintCannotBeResumed() {
        InstanceAddress address = InstanceAddress.parse("t.a");
        StateObjects failed = new StateObjects(States.of(States.object("t.a").withTaint(true, Provisioning.NOT_BEGUN)));
        assertThat(failed.taint(address, true, false).edits().getFirst().to())
                .isEqualTo(States.object("t.a").withTaint(true, null));
        assertThat(failed.taint(address, false, false).edits().getFirst().to()).isEqualTo(States.object("t.a"));
        assertThatThrownBy(() -> state.taint(address, false, false)).hasMessage("t.a is not tainted.");
        assertThatThrownBy(() -> state.taint(InstanceAddress.parse("t.b"), true, false))
                .hasMessageContaining("It has t.b[0], t.b[1]");
        assertThat(state.taint(InstanceAddress.parse("t.b"), true, true).changesNothing())
                .isTrue();
    }

    @Test
    void anInterruptedCreationCanBeForgotten() {
        StoredResource object = States.object("t.new");
        List<OpenIntent> intents = List.of(new OpenIntent("batch", "t.new[1]", object.origin(), object.object()));

        Proposal proposal = new StateObjects(new StackState("lineage", 1, List.of(), Map.of(), intents))
                .remove(List.of(Target.parse("t.new")));

        assertThat(proposal.edits()).containsExactly(new StateEdit(null, null, "batch"));
        assertThat(proposal.warnings()).singleElement().asString().contains("t.new[1]");
    }

    private Proposal remove(String targets) {
        return state.remove(Stream.of(targets.split(" ", -1)).map(Target::parse).toList());
    }

    private static Proposal move(String from, String to, StateObjects objects) {
        return new Move(Target.parse(from), Target.parse(to)).in(objects);
    }
}
