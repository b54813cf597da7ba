package dev.slipway.cli.follow;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.client.ApiException;
import dev.slipway.cli.client.EventStream;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Style;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Passes a run's events to a narrator until it ends, and asks for approval on the way if it is the user's run. */
public final class Follower {
    private static final int BACKLOG = 1024;
    private static final long TICK_MILLIS = 50;

    /** What happens when a plan awaits approval. */
    public enum Approval {
        ASK,
        /** Someone else gives it, or already has. */
        AWAIT
    }

    private sealed interface Input {}

    private record Event(EventStream.Received received) implements Input {}

    private record Answer(Optional<String> text) implements Input {}

    private record Failure(Throwable cause) implements Input {}

    private final Shell shell;
    private final Api api;
    private final Narrator narrator;
    private final Style style;
    private final Approval approval;
    private final BlockingQueue<Input> inputs = new ArrayBlockingQueue<>(BACKLOG);
    private boolean planShown;
    private @Nullable RunView asking;
    private Optional<QueueLimit> queueLimit = Optional.empty();

    public Follower(Shell shell, Api api, Narrator narrator, Style style, Approval approval) {
        this.shell = shell;
        this.api = api;
        this.narrator = narrator;
        this.style = style;
        this.approval = approval;
    }

    /** Has the run cancelled if another keeps its stack for longer than this. */
    public void limitQueueing(Duration patience) {
        queueLimit = Optional.of(new QueueLimit(api, shell.err(), patience));
    }

    /** The run, once it has ended. */
    public RunView follow(String id) throws InterruptedException {
        Thread reader = Thread.ofPlatform().daemon().name("events").start(() -> readEvents(id));
        try {
            while (true) {
                Input input = inputs.poll(TICK_MILLIS, TimeUnit.MILLISECONDS);
                Optional<RunView> ended = input == null ? Optional.empty() : handle(input);
                if (ended.isPresent()) {
                    narrator.ended(ended.get());
                    return ended.get();
                }
                narrator.tick();
                queueLimit.ifPresent(QueueLimit::enforce);
            }
        } finally {
            reader.interrupt();
        }
    }

    private Optional<RunView> handle(Input input) {
        switch (input) {
            case Event event -> {
                if (event.received().event() instanceof RunEvent.RunChanged changed) {
                    changed(changed.run(), event.received());
                    return Optional.of(changed.run()).filter(run -> run.status().ended());
                }
                narrator.event(event.received());
            }
            case Answer answer -> answered(answer.text());
            case Failure failure -> throw CommandException.unchecked(failure.cause());
        }
        return Optional.empty();
    }

    private void changed(RunView run, EventStream.Received received) {
        if (asking != null) {
            // The run was approved or cancelled from elsewhere, and the prompt's line is still open.
            asking = null;
            shell.err().println();
        }
        queueLimit.ifPresent(limit -> limit.changed(run));
        if (!planShown && run.changes() != null && run.action() != Action.SERVICES) {
            planShown = true;
            narrator.planned(run, api.plan(run.id()));
        }
        narrator.event(received);
        if (run.status() == RunStatus.AWAITING_APPROVAL) {
            if (approval == Approval.ASK) {
                ask(run);
            } else if (api.run(run.id()).status() == RunStatus.AWAITING_APPROVAL) {
                shell.err().println("Waiting for approval: slipway approve " + run.id());
            }
        }
    }

    private void ask(RunView run) {
        asking = run;
        String question = run.action() == Action.DESTROY
                ? "Do you really want to destroy these resources of the stack " + run.stack() + "?"
                : "Do you want to perform these actions in the stack " + run.stack() + "?";
        shell.err()
                .print(style.bold(question) + "\n  Only 'yes' will be accepted to approve.\n\n  "
                        + style.bold("Enter a value:") + " ");
        shell.err().flush();
        Thread.ofPlatform().daemon().name("prompt").start(() -> put(new Answer(shell.readLine())));
    }

    private void answered(Optional<String> answer) {
        RunView run = asking;
        asking = null;
        if (run == null) {
            return;
        }
        shell.err().println();
        if (answer.isEmpty()) {
            shell.err()
                    .println(
                            "\nThe input ended without an answer. Use -auto-approve, or -detach and then \"slipway approve\".");
        }
        if (answer.filter(text -> text.strip().equals("yes")).isEmpty()) {
            answer.ifPresent(text -> shell.err().println("The answer was not \"yes\", so nothing is changed."));
            api.cancelUnlessEnded(run.id());
            return;
        }
        try {
            api.approve(run.id());
        } catch (ApiException refusal) {
            if (!refusal.conflict()) {
                throw refusal;
            }
            // If the run has moved on, by an earlier attempt at this request or otherwise, its events tell the rest.
            if (api.run(run.id()).status() == RunStatus.AWAITING_APPROVAL) {
                narrator.refused(refusal.error());
                api.cancelUnlessEnded(run.id());
            }
        }
    }

    private void readEvents(String id) {
        try {
            api.events(id).read(received -> put(new Event(received)));
        } catch (RuntimeException | Error e) {
            put(new Failure(e));
        }
    }

    private boolean put(Input input) {
        try {
            inputs.put(input);
            return true;
        } catch (InterruptedException noLongerWanted) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
