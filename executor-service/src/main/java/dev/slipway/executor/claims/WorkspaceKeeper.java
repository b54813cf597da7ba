package dev.slipway.executor.claims;

import dev.slipway.contracts.state.ExecutorCalls;
import dev.slipway.contracts.work.Workspaces;
import dev.slipway.executor.workplace.Workplaces;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jboss.logging.Logger;

/**
 * Tells the state service that this executor's workspaces still exist. The answer says which are no longer needed, and
 * brings the batches that only this executor may claim, since Kafka may announce them to another.
 */
final class WorkspaceKeeper {
    private static final Logger LOG = Logger.getLogger(WorkspaceKeeper.class);
    private static final Duration ROUND = Duration.ofMillis(500);

    private final String executor;
    private final ExecutorCalls calls;
    private final Workplaces workplaces;
    private final Consumer<List<String>> waiting;
    private final Thread thread =
            Thread.ofPlatform().name("workspace-keeper").daemon().unstarted(this::loop);
    private boolean failing;

    WorkspaceKeeper(String executor, ExecutorCalls calls, Workplaces workplaces, Consumer<List<String>> waiting) {
        this.executor = executor;
        this.calls = calls;
        this.workplaces = workplaces;
        this.waiting = waiting;
    }

    void start() {
        thread.start();
    }

    void stop() {
        thread.interrupt();
    }

    private void loop() {
        try {
            while (true) {
                Thread.sleep(ROUND);
                Workplaces.Census census = workplaces.census();
                if (!census.runs().isEmpty()) {
                    report(census);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void report(Workplaces.Census census) {
        try {
            Workspaces.Needed needed = calls.keep(new Workspaces.Held(executor, census.runs()));
            waiting.accept(needed.batches());
            for (String run : census.runs()) {
                if (!needed.runs().contains(run)) {
                    // Removing a large tree must not make the other workspaces look lost.
                    Thread.startVirtualThread(() -> workplaces.vacate(run, census));
                }
            }
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) {
                LOG.warnf("Cannot report on the workspaces, and will keep trying: %s", e.getMessage());
            }
            failing = true;
        }
    }
}
