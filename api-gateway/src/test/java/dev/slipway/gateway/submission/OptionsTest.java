package dev.slipway.gateway.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.state.FailedRun;
import dev.slipway.contracts.state.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
    private static final RunOptions EARLIER = new RunOptions(
            RunOptions.Goal.CONVERGE, List.of("module.a"), List.of("module.a.t.done", "module.a.t.left"), false, null);
    private static final FailedRun FAILED = new FailedRun(
            "stack",
            Action.APPLY,
            true,
            new RunSettings(
                    "bundle", Map.of(), 1, "default", Caller.ANONYMOUS, new RunSettings.Limits(1, 1, 1, 1), EARLIER),
            Set.of("module.a.t.done"),
            List.of());

    @Test
    void addressesTakeTheirOneSpelling() {
        assertThat(ofNewRun("""
                        {"action": "plan", "targets": ["resource.t.a", "t.a", "module.m[ 0 ]"], "replace": ["t.a[\\"k\\"]"]}"""))
                .isEqualTo(new RunOptions(
                        RunOptions.Goal.CONVERGE, List.of("t.a", "module.m[0]"), List.of("t.a[\"k\"]"), true, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"action": "apply"}                       | CONVERGE
            {"action": "apply", "refresh_only": true} | REFRESH
            {"action": "plan", "destroy": true}       | DESTROY
            {"action": "destroy"}                     | DESTROY
            """)
    void theGoalFollowsTheActionAndTheFlags(String json, RunOptions.Goal goal) {
        assertThat(ofNewRun(json).goal()).isEqualTo(goal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"action": "plan", "targets": ["web"]}                       | "web" is not an address
            {"action": "plan", "targets": ["t.a[key]"]}                  | put the address in single ones
            {"action": "plan", "targets": [null]}                        | needs an address
            {"action": "plan", "replace": ["module.a"]}                  | module.a is a module
            {"action": "plan", "replace": ["data.t.a"]}                  | is a data source
            {"action": "destroy", "replace": ["t.a"]}                    | cannot go with a destroy
            {"action": "plan", "refresh_only": true, "replace": ["t.a"]} | cannot go with -refresh-only
            {"action": "plan", "refresh_only": true, "refresh": false}   | nothing to do
            {"action": "plan", "refresh_only": true, "destroy": true}    | cannot go with a destroy
            {"action": "apply", "destroy": true}                         | only for a plan
            {"action": "apply", "rerun_interrupted": true}               | only for a resume
            """)
    void whatMakesNoSenseIsRefused(String json, String message) {
        assertThatThrownBy(() -> ofNewRun(json))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aResumeInheritsAllButTheReplacementsThatWereMade() {
        assertThat(ofResume("{}"))
                .isEqualTo(new RunOptions(
                        RunOptions.Goal.CONVERGE,
                        List.of("module.a"),
                        List.of("module.a.t.left"),
                        false,
                        new RunOptions.Resume("run", false)));
        assertThat(ofResume("{\"targets\": [], \"replace\": [], \"refresh\": true, \"rerun_interrupted\": true}"))
                .isEqualTo(new RunOptions(
                        RunOptions.Goal.CONVERGE, List.of(), List.of(), true, new RunOptions.Resume("run", true)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"action\": \"destroy\"}", "{\"destroy\": true}", "{\"refresh_only\": true}"})
    void aResumeCannotTurnIntoAnotherKindOfRun(String json) {
        assertThatThrownBy(() -> ofResume(json))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("resume");
    }

    @Test
    void aResumeKeepsTheRolloutAndTheReplacementsThatItOwes() {
        RunSettings settings = new RunSettings(
                "bundle",
                Map.of(),
                1,
                "default",
                Caller.ANONYMOUS,
                FAILED.settings().limits(),
                ofNewRun("{\"action\": \"apply\", \"batch_size\": 2, \"max_failures\": \"10%\"}"));
        FailedRun stopped = new FailedRun("stack", Action.APPLY, true, settings, Set.of(), List.of("t.owed"));

        RunOptions resumed = Options.ofResume("run", stopped, Json.read("{\"max_failures\": 3}", RunRequest.class));

        assertThat(resumed.rollout()).isEqualTo(new Rollout("2", "3"));
        assertThat(resumed.replace()).containsExactly("t.owed");
        assertThatThrownBy(() -> ofResume("{\"batch_size\": 1.5}")).hasMessageStartingWith("\"batch_size\" takes");
    }

    private static RunOptions ofNewRun(String json) {
        RunRequest request = Json.read(json, RunRequest.class);
        return Options.ofNewRun(request.action(), request);
    }

    private static RunOptions ofResume(String json) {
        return Options.ofResume("run", FAILED, Json.read(json, RunRequest.class));
    }
}
