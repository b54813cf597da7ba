package dev.slipway.state.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.TaskTurn;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.tasks.Driver;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.state.database.Vault;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class TaskLedgerTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final ApiError BROKEN = ApiError.of("steps_failed", "It broke.");

    private final Vault vault = new Vault(new byte[32]);
    private final List<FiringRow> firings = new ArrayList<>();
    private TaskRow row;

    @Test
    void aTriggerIsRetriedTwiceAndMakesOneEvent() {
        trigger();

        for (int attempt = 1; attempt <= 2; attempt++) {
            settle(RunStatus.FAILED, StepStatus.FAILED);
            assertThat(turn().next().delay()).isEqualTo(Duration.ofSeconds(attempt));
            attempt();
        }
        settle(RunStatus.FAILED, StepStatus.FAILED);

        assertThat(firings)
                .singleElement()
                .extracting(firing -> firing.view(vault))
                .satisfies(event -> {
                    assertThat(event.runs()).hasSize(3);
                    assertThat(event.error()).isEqualTo(BROKEN);
                });
        assertThat(turn().lastFailed()).isTrue();
        assertThat(turn().seen()).isEqualTo("digest");
    }

    @Test
    void anInterruptedScriptIsNotRepeated() {
        trigger();

        settle(RunStatus.FAILED, StepStatus.INTERRUPTED);

        assertThat(turn().busy()).isFalse();
    }

    @Test
    void theFirstApplyIsNotRetried() {
        change(ledger -> ledger.configure(task(true)));
        attempt();

        settle(RunStatus.FAILED, StepStatus.FAILED);

        assertThat(turn().busy()).isFalse();
    }

    @Test
    void twoPlannersFireATaskOnce() {
        change(ledger -> ledger.create(task(true), null));
        TaskTurn.Trigger trigger = new TaskTurn.Trigger(turn().version(), Firing.Reason.SCHEDULE, null);
        change(ledger -> ledger.trigger(trigger));
        TaskTurn.Due due = turn().next();
        attempt();

        assertThatThrownBy(() -> change(ledger -> ledger.due(due.firing(), due.attempts())))
                .isInstanceOf(RefusedException.class);
        settle(RunStatus.SUCCEEDED, StepStatus.SUCCEEDED);
        assertThatThrownBy(() -> change(ledger -> ledger.trigger(trigger))).isInstanceOf(RefusedException.class);
    }

    @Test
    void disablingHoldsUntilTheConfigurationChangesItsOwnWord() {
        change(ledger -> ledger.configure(task(true)));
        change(ledger -> ledger.enable("web", false));

        change(ledger -> ledger.configure(task(true)));
        assertThat(row.enabled).isFalse();

        change(ledger -> ledger.configure(task(false)));
        change(ledger -> ledger.configure(task(true)));
        assertThat(row.enabled).isTrue();
    }

    @Test
    void aDeletionWaitsForTheRunAndCallsOffItsRetries() {
        trigger();

        change(ledger -> ledger.delete("web", false));
        assertThat(row).isNotNull();
        settle(RunStatus.FAILED, StepStatus.FAILED);

        assertThat(row).isNull();
    }

    @Test
    void aTaskWhoseDestroyFailsStaysDisabled() {
        change(ledger -> ledger.create(task(true), null));
        change(ledger -> ledger.delete("web", true));
        attempt();

        settle(RunStatus.FAILED, StepStatus.FAILED);

        assertThat(row.deleting).isFalse();
        assertThat(turn().watched()).isNull();
    }

    @Test
    void anUpdateIsAppliedBeforeAnyTriggerCanRunTheTask() {
        change(ledger -> ledger.create(task(true), null));

        change(ledger -> ledger.update(task(true), true));

        assertThatThrownBy(() -> change(
                        ledger -> ledger.trigger(new TaskTurn.Trigger(row.version, Firing.Reason.CATALOG, null))))
                .isInstanceOf(RefusedException.class);
        attempt();
        assertThat(turn().seen()).isEqualTo("digest");
    }

    private void trigger() {
        change(ledger -> ledger.create(task(true), null));
        change(ledger -> ledger.trigger(new TaskTurn.Trigger(row.version, Firing.Reason.CATALOG, null)));
        attempt();
    }

    private void attempt() {
        TaskTurn.Due due = turn().next();
        TaskTurn.Attempt attempt = new TaskTurn.Attempt(new NewRun(Action.APPLY, true, null, null, ""), "digest", null);
        change(ledger ->
                ledger.attempt(ledger.due(due.firing(), due.attempts()), attempt, run -> "run-" + due.attempts()));
    }

    private void settle(RunStatus status, StepStatus step) {
        change(ledger -> ledger.settle(new RunView(
                "run",
                "task.web",
                Action.APPLY,
                null,
                null,
                status,
                StepCounts.NONE.plus(step, 1),
                null,
                Map.of(),
                status == RunStatus.FAILED ? BROKEN : null,
                NOW,
                NOW,
                NOW,
                NOW,
                List.of())));
    }

    private TaskTurn turn() {
        return ledger().turn();
    }

    private TaskLedger ledger() {
        return new TaskLedger(
                row, firings.stream().filter(firing -> firing.endedAt == null).toList(), vault, NOW);
    }

    private void change(Consumer<TaskLedger> rule) {
        TaskLedger ledger = ledger();
        rule.accept(ledger);
        for (Object added : ledger.added) {
            if (added instanceof FiringRow firing) {
                firings.add(firing);
            } else {
                row = (TaskRow) added;
            }
        }
        row = ledger.removed == null ? row : null;
    }

    private static Task task(boolean enabled) {
        TaskSpec spec = Json.read("{\"name\": \"web\", \"module\": \"./web\", \"condition\": {}}", TaskSpec.class)
                .withEnabled(enabled);
        return new Task(
                new TaskSource(spec, List.of(), null),
                new TaskSetup("owner", null, "/tasks", null, null, new Driver(null, Map.of()), List.of(), "UTC"),
                null);
    }
}
