package dev.slipway.planner.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.planning.InstalledService;
import dev.slipway.contracts.work.ManageService;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Every case runs under several orders of results, with the planner restarted at random points. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3, 4, 5, 6})
class ServicesTest {
    private static final String A = "terraform_data.a";

    private final World world;

    ServicesTest(long seed) {
        world = new World(seed);
    }

    private static String host(String... lines) {
        return "resource \"terraform_data\" \"a\" {\nconnection { host = \"host\" }\nprovisioner \"remote-exec\" { inline = [\"once\"] }\n"
                + String.join("\n", lines) + "\n}\n";
    }

    private static String service(String name, String command) {
        return "provisioner \"service\" {\nname = \"" + name + "\"\ncommand = \"" + command + "\"\n}";
    }

    private List<String> installed() {
        return world.sent.get("PROVISION " + A).input().steps().stream()
                .map(step -> step.work() instanceof ManageService work
                        ? work.service().command()
                        : "script")
                .toList();
    }

    private List<InstalledService> stored() {
        return world.state.get(A).services();
    }

    @Test
    void onlyAChangedServiceIsTouchedAndTheInstanceStays() {
        String watcher =
                "resource \"terraform_data\" \"b\" {\nlifecycle { replace_triggered_by = [terraform_data.a] }\n}\n";
        world.apply(host(service("web", "one"), service("db", "same")) + watcher);
        String owner = stored().getFirst().work().owner();
        assertThat(world.apply(host(service("web", "one"), service("db", "same")) + watcher)
                        .view()
                        .changes()
                        .any())
                .isFalse();

        World.Result result =
                world.apply(host(service("web", "two"), service("db", "same"), service("new", "three")) + watcher);

        assertThat(result.history()).containsExactly("PROVISION " + A);
        assertThat(installed()).containsExactly("two", "three");
        assertThat(stored())
                .hasSize(3)
                .allMatch(service -> service.settled() && service.work().owner().equals(owner));
    }

    @Test
    void aServiceWhoseBlockIsGoneIsRemovedBeforeItsSuccessorStarts() {
        world.apply(host(service("old", "one")));

        assertThat(world.apply(host(service("new", "one"))).history())
                .containsExactly("REMOVE old " + A, "PROVISION " + A);
        assertThat(world.apply(host()).history()).containsExactly("REMOVE new " + A);
        assertThat(stored()).isEmpty();
    }

    @Test
    void aFailedChangeTaintsNothingAndIsTriedAgainEvenIfItIsTakenBack() {
        world.apply(host(service("web", "one")));
        world.failing.add("PROVISION " + A);
        world.apply(host(service("web", "two")));
        world.failing.clear();

        assertThat(world.apply(host(service("web", "one"))).history()).containsExactly("PROVISION " + A);
        assertThat(installed()).containsExactly("one");
    }

    @Test
    void aReplacementRemovesTheOldServiceAndInheritsNone() {
        world.apply(host("triggers_replace = 1", service("web", "one")));

        assertThat(world.apply(host("triggers_replace = 2")).history())
                .containsExactly("REMOVE web " + A, "DELETE " + A, "CHANGE " + A, "PROVISION " + A);
        assertThat(stored()).isEmpty();
    }

    @Test
    void aReplacementThatComesFirstHasAnotherOwner() {
        String text =
                host("triggers_replace = %d", "lifecycle { create_before_destroy = true }", service("web", "one"));
        world.apply(text.formatted(1));
        String owner = stored().getFirst().work().owner();

        assertThat(world.apply(text.formatted(2)).history().get(2)).startsWith("REMOVE web " + A + " (deposed");
        assertThat(stored().getFirst().work().owner()).isNotEqualTo(owner);
    }

    @Test
    void theServiceOfAFailedCreationIsStillRemoved() {
        world.failing.add("PROVISION " + A);
        world.apply(host(service("web", "one")));

        assertThat(world.destroy().history()).containsExactly("REMOVE web " + A, "DELETE " + A);
    }

    @Test
    void aFailedRemovalKeepsTheInstanceUnlessItsHostIsGone() {
        world.apply(host(service("web", "one")));
        world.failing.add("REMOVE web " + A);
        assertThat(world.destroy().error()).isNotNull();
        assertThat(stored()).noneMatch(InstalledService::settled);

        world.failureCode = "host_unreachable";
        assertThat(world.destroy().error()).isNull();
        assertThat(world.warnings).extracting(Problem::summary).containsExactly("Service not removed");
        assertThat(world.state).isEmpty();
    }
}
