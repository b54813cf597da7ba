package dev.slipway.planner.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.planning.OpenIntent;
import dev.slipway.contracts.planning.StoredResource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SettlementTest {
    private static final String ADDRESS = "terraform_data.a";
    private static final String MACHINE = """
            resource "terraform_data" "a" {
              provisioner "local-exec" { command = "true" }
            }
            """;

    private final World world = new World(1);
    private StoredResource made;

    @BeforeEach
    void interruptACreation() {
        world.apply(MACHINE);
        made = world.state.remove(ADDRESS);
        world.intents.add(new OpenIntent("lost", ADDRESS, made.origin(), made.object()));
    }

    @Test
    void whatWasMadeIsKeptAndProvisioned() {
        World.Result result = world.apply(MACHINE);

        assertThat(result.history()).containsExactly("PROVISION " + ADDRESS);
        assertThat(result.view().warnings()).extracting(Problem::summary).containsExactly("Object adopted");
        assertThat(world.state.values()).containsExactly(made);
        assertThat(world.intents).isEmpty();
    }

    @Test
    void withoutProvisionersItOnlyEntersTheState() {
        assertThat(world.apply("resource \"terraform_data\" \"a\" {}").history())
                .isEmpty();
        assertThat(world.state.values()).containsExactly(made);
    }

    @Test
    void whatWasNotMadeIsCreated() {
        world.provider.gone.add(ADDRESS);

        assertThat(world.apply(MACHINE).history()).containsExactly("CHANGE " + ADDRESS, "PROVISION " + ADDRESS);
        assertThat(world.intents).isEmpty();
    }

    @Test
    void aDestroyDeletesIt() {
        assertThat(world.destroy().history()).containsExactly("DELETE " + ADDRESS);
        assertThat(world.state).isEmpty();
        assertThat(world.intents).isEmpty();
    }

    @Test
    void oneThatWasToReplaceAnotherIsDeleted() {
        world.state.put(ADDRESS, made);

        assertThat(world.apply(MACHINE).history())
                .singleElement()
                .asString()
                .startsWith("DELETE " + ADDRESS + " (deposed");
        assertThat(world.state.values()).containsExactly(made);
    }

    @Test
    void nothingIsPlannedWhileTheProviderCannotTell() {
        world.failing.add("SETTLE " + ADDRESS);

        World.Result result = world.apply(MACHINE);

        assertThat(result.view()).isNull();
        assertThat(result.error().message()).contains("It broke");
        assertThat(world.intents).hasSize(1);
    }
}
