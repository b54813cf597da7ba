package dev.slipway.executor.ssh;

import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.Journal;
import dev.slipway.executor.ssh.journal.Sink;
import dev.slipway.executor.step.StepContext;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Tells the user, once each, what a step's journal says beside its result. */
final class Commentary {
    private static final Duration LONG_RUN = Duration.ofMinutes(5);

    private final StepContext context;
    private final Set<Entry.Remark> told = EnumSet.noneOf(Entry.Remark.class);
    private Instant longFrom;
    private boolean toldOfLongRun;

    Commentary(StepContext context) {
        this.context = context;
        this.longFrom = context.deadline().minus(context.timeout()).plus(LONG_RUN);
    }

    void on(Entry entry, Journal journal, Sink output) throws IOException, StoppedException, InterruptedException {
        for (Entry.Remark remark : entry.remarks()) {
            if (told.add(remark)) {
                context.notice(text(remark));
            }
        }
        if (entry.awaitsCloudInit()) {
            longFrom = Instant.now().plus(LONG_RUN);
        } else if (!toldOfLongRun && !entry.ended() && Instant.now().isAfter(longFrom)) {
            List<String> running = journal.running(context.stepId(), output);
            toldOfLongRun = true;
            context.notice("Still running after " + Durations.text(LONG_RUN)
                    + (running.isEmpty() ? "" : ": " + String.join(", ", running))
                    + ". The step ends when its script does, or at its timeout of " + Durations.text(context.timeout())
                    + ". For a process that is meant to stay up, use provisioner \"service\".");
        }
    }

    private static String text(Entry.Remark remark) {
        return switch (remark) {
            case CLOUD_INIT -> "Waiting for cloud-init to finish before the first script.";
            case CLOUD_INIT_LATE -> "cloud-init has not finished in time. Going on without it.";
            case LINGERING ->
                "This host ends a user's processes at logout (KillUserProcesses). Lingering was turned on for the"
                        + " user, so that scripts and what they start survive.";
            case MORTAL ->
                "Warning: this host ends a user's processes at logout (KillUserProcesses), and they could not be moved"
                        + " out of the login. What the script leaves running will not survive, nor will the script"
                        + " if the connection is lost. Set sudo = true, or have root run \"loginctl enable-linger\""
                        + " for the user.";
        };
    }
}
