package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;

/** Finds the run that {@code resume} means. Whether that can still be resumed is for the server to say. */
final class FailedRun {
    private static final int MOST_SEARCHED = 1000;

    private FailedRun() {}

    static RunView of(Api api, String stack) {
        // A run that failed to plan, or whose plan was declined, has left all as the run before it did.
        RunView last = api.runs(stack, MOST_SEARCHED).items().stream()
                .filter(run -> run.applyingSince() != null && run.action() != Action.SERVICES)
                .findFirst()
                .orElseThrow(() -> new CommandException("No run of the stack " + stack
                        + " has begun to apply its plan, so there is nothing to resume. Use \"slipway apply\"."));
        if (last.status() == RunStatus.SUCCEEDED) {
            throw new CommandException("The last " + last.action().wireName() + " of the stack " + stack + ", "
                    + last.id() + ", succeeded, so there is nothing to resume.");
        }
        if (!last.status().ended()) {
            throw new CommandException(
                    "Run " + last.id() + " has not ended. To watch it: slipway show -follow " + last.id());
        }
        return last;
    }
}
