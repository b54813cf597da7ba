package dev.slipway.cli.progress;

import dev.slipway.cli.report.StepNames;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** Progress for a log: whole lines, each led by the address that it concerns. */
final class PlainProgress implements Progress {
    /** CI systems end a job that stays silent, and people wonder about one. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private static final int STEPS_NAMED = 5;

    private final PrintWriter err;
    private final Style style;
    private final Supplier<Instant> clock;
    private final Board board;
    private Instant lastPrinted;

    PlainProgress(PrintWriter err, Style style, Supplier<Instant> clock) {
        this.err = err;
        this.style = style;
        this.clock = clock;
        this.board = new Board(clock);
        this.lastPrinted = clock.get();
    }

    @Override
    public void accept(RunEvent event) {
        switch (event) {
            case RunEvent.RunChanged changed -> changed(changed.run(), changed.time());
            case RunEvent.StepChanged changed -> changed(changed.step(), changed.time());
            case RunEvent.Output output ->
                board.busy(output.step())
                        .ifPresentOrElse(
                                busy -> print(busy, busy.output.add(output.text())),
                                () -> output.text().lines().forEach(line -> print(output.address(), line)));
            case RunEvent.Notice notice -> print(notice.address(), notice.text());
        }
        err.flush();
    }

    @Override
    public void tick() {
        if (!board.begun()
                || board.status() == RunStatus.AWAITING_APPROVAL
                || Duration.between(lastPrinted, clock.get()).compareTo(LONGEST_SILENCE) < 0) {
            return;
        }
        print("Still " + board.status().wireName() + " after " + Words.duration(board.elapsed())
                + (board.status() == RunStatus.APPLYING
                        ? ": " + board.ended() + " of " + board.total() + " steps done."
                        : "."));
        board.busy().stream()
                .limit(STEPS_NAMED)
                .forEach(busy -> print(
                        busy.step.address(),
                        "Still running " + StepLines.label(busy.step) + " after " + board.elapsed(busy)));
        err.flush();
    }

    @Override
    public void clear() {
        err.flush();
    }

    private void changed(RunView run, Instant time) {
        if (!board.begun() || board.status() == RunStatus.AWAITING_APPROVAL) {
            lastPrinted = clock.get();
        }
        board.update(run, time);
        if (run.status().ended()) {
            board.busy().forEach(busy -> print(busy, busy.output.finish()));
        }
    }

    private void changed(StepView step, Instant time) {
        if (step.status().ended()) {
            board.end(step).ifPresent(busy -> print(busy, busy.output.finish()));
            print(StepLines.ended(step, style) + style.faint(" [" + board.ended() + "/" + board.total() + "]"));
        } else if (step.status() == StepStatus.RUNNING && board.start(step, time)) {
            print(StepLines.started(step));
        }
    }

    private void print(Board.Busy busy, List<String> lines) {
        lines.forEach(line -> print(busy.step.address() + " (" + StepNames.kind(busy.step) + ")", line));
    }

    private void print(String prefix, String line) {
        print(Printable.line(prefix) + ": " + Printable.line(line));
    }

    private void print(String line) {
        err.print(line + "\n");
        lastPrinted = clock.get();
    }
}
