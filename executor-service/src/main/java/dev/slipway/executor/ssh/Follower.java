package dev.slipway.executor.ssh;

import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.output.StepOutput;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.Journal;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Stays with a started step until it ends, and collects its output. It serves one shell. */
final class Follower {
    /** Most steps ring their bell before the first look, and cost the host no reader. */
    private static final Duration FIRST_LOOK = Duration.ofMillis(200);

    private static final Duration EAGER_FROM = Duration.ofMillis(800);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(1600);

    /** A launch names its owner within moments, unless it died or the journal was removed. */
    private static final int LOOKS_WITHOUT_OWNER = 6;

    private final Journal journal;
    private final String step;
    private final StepOutput output;
    private final Commentary commentary;
    private final Runnable answered;
    private boolean following;

    /** {@code answered}: is called whenever the host has reported on the step. */
    Follower(Journal journal, String step, StepOutput output, Commentary commentary, Runnable answered) {
        this.journal = journal;
        this.step = step;
        this.output = output;
        this.commentary = commentary;
        this.answered = answered;
    }

    Entry untilEnd() throws IOException, StoppedException, InterruptedException {
        Duration pause = FIRST_LOOK;
        int ownerless = 0;
        while (true) {
            Optional<Entry> bell = journal.awaitEnd(step, Instant.now().plus(pause), output::accept);
            Entry entry = bell.isPresent() ? bell.get() : look(pause.compareTo(EAGER_FROM) >= 0);
            answered.run();
            commentary.on(entry, journal, output::accept);
            if (entry.ended()) {
                return collect(entry);
            }
            ownerless = entry.running() ? 0 : ownerless + 1;
            // A bell with no end in the journal comes from a step that has removed it.
            if (bell.isPresent() || ownerless >= LOOKS_WITHOUT_OWNER) {
                return stop(Entry.Stop.LOST);
            }
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
    }

    Entry stop(Entry.Stop reason) throws IOException, StoppedException, InterruptedException {
        unfollow();
        Entry entry = journal.stop(step, reason);
        // Scripts that had ended by themselves may still have output on its way to the journal.
        return entry.running() && !entry.ended() && entry.stop().isEmpty() ? untilEnd() : collect(entry);
    }

    private Entry look(boolean eagerly) throws IOException, StoppedException, InterruptedException {
        if (output.overflowing()) {
            unfollow();
            journal.trim(step, output.wantedStart(), output.wantedEnd());
            return journal.look(step, output::accept);
        }
        Entry entry = journal.follow(step, output.position(), eagerly, output::accept);
        following = entry.following();
        return entry;
    }

    private void unfollow() throws IOException, StoppedException, InterruptedException {
        if (following) {
            journal.unfollow(output::accept);
            following = false;
        }
    }

    private Entry collect(Entry entry) throws IOException, StoppedException, InterruptedException {
        unfollow();
        if (output.overflowing()) {
            journal.trim(step, output.wantedStart(), output.wantedEnd());
        }
        for (boolean more = entry.printed(); more; ) {
            if (output.overflowing()) {
                output.skipToEnding(journal.outputSize(step));
            }
            more = journal.read(step, output.position(), output::accept);
        }
        return entry;
    }
}
