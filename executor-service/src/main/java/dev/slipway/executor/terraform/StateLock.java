package dev.slipway.executor.terraform;

import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** Waits for the lock on a state in Consul. That backend locks a workspace as it opens it, and ignores the lock timeout then. */
final class StateLock {
    /** A killed program's session lapses within twice its TTL of 15 s, and its lock 5 s later. */
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    /** For the other backends, and for a lock that is taken after the opening. */
    static final String TIMEOUT_OPTION = "-lock-timeout=" + PATIENCE.toSeconds() + "s";

    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);

    /** A command that does nothing unless it gets the lock. */
    interface Attempt {
        Answer run() throws FailureException, StoppedException, InterruptedException, IOException;
    }

    private final Commands commands;

    StateLock(Commands commands) {
        this.commands = commands;
    }

    Answer patiently(Attempt attempt) throws FailureException, StoppedException, InterruptedException, IOException {
        Answer answer = attempt.run();
        Instant end = Instant.now().plus(PATIENCE);
        if (isHeld(answer)) {
            commands.notice("The state is locked. Trying again for up to " + PATIENCE.toSeconds() + " s.");
        }
        for (Duration pause = FIRST_PAUSE; isHeld(answer) && Instant.now().isBefore(end); ) {
            commands.pause(pause);
            pause = pause.compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : pause;
            answer = attempt.run();
        }
        return answer;
    }

    /** The same error comes when Consul is down or refuses the token, and waiting would only hide that. */
    private static boolean isHeld(Answer answer) {
        return answer.foundLocked() && !answer.failedWith("response code") && !answer.failedWith("dial tcp");
    }
}
