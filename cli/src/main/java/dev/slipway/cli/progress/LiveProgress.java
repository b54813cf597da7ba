package dev.slipway.cli.progress;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.StatusWriter;
import dev.slipway.cli.shell.Style;
import dev.slipway.cli.shell.Terminal;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Progress for a terminal: a bar, and a line for each busy host. Failures and notices scroll by above them. */
final class LiveProgress implements Progress {
    private static final Duration FRAME = Duration.ofMillis(100);
    private static final int WIDEST_BAR = 30;
    private static final int TIME_WIDTH = 6;

    /** With fewer columns, a step's name would leave no room for what it prints. */
    private static final int NARROWEST_WITH_LABELS = 64;

    /** Shorter first, which puts web-2 before web-10. */
    private static final Comparator<String> HOST_ORDER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    /** The bar, the row that the cursor rests on, and some of what came before. */
    private static final int RESERVED_ROWS = 5;

    private final StatusWriter err;
    private final Supplier<Terminal.Size> size;
    private final Style style;
    private final Supplier<Instant> clock;
    private final Board board;
    private Instant nextFrame;

    LiveProgress(StatusWriter err, Supplier<Terminal.Size> size, Style style, Supplier<Instant> clock) {
        this.err = err;
        this.size = size;
        this.style = style;
        this.clock = clock;
        this.board = new Board(clock);
        this.nextFrame = clock.get().plus(FRAME);
    }

    @Override
    public void accept(RunEvent event) {
        switch (event) {
            case RunEvent.RunChanged changed -> board.update(changed.run(), changed.time());
            case RunEvent.StepChanged changed -> changed(changed.step(), changed.time());
            case RunEvent.Output output -> board.busy(output.step()).ifPresent(busy -> printed(busy, output.text()));
            case RunEvent.Notice notice -> noticed(notice);
        }
    }

    @Override
    public void tick() {
        Instant now = clock.get();
        if (board.begun() && !now.isBefore(nextFrame)) {
            nextFrame = now.plus(FRAME);
            err.status(frame());
        }
    }

    @Override
    public void clear() {
        err.status(List.of());
    }

    List<String> frame() {
        Terminal.Size room = size.get();
        // The last column stays free, since some terminals wrap as soon as it is written.
        int columns = room.columns() - 1;
        String elapsed = Words.duration(board.elapsed());
        return switch (board.status()) {
            case QUEUED -> List.of(Printable.fit("Queued... " + elapsed, columns));
            case PLANNING -> List.of(Printable.fit("Planning... " + elapsed, columns));
            case APPLYING -> {
                List<String> lines = new ArrayList<>(hosts(room.rows() - RESERVED_ROWS, columns));
                lines.add(bar(elapsed, columns));
                yield lines;
            }
            case AWAITING_APPROVAL, SUCCEEDED, FAILED, CANCELLED -> List.of();
        };
    }

    private void changed(StepView step, Instant time) {
        if (step.status() == StepStatus.RUNNING) {
            board.start(step, time);
        } else if (step.status().ended()) {
            board.end(step);
        }
        if (step.status() == StepStatus.FAILED || step.status() == StepStatus.INTERRUPTED) {
            err.println(StepLines.ended(step, style));
        }
    }

    private static void printed(Board.Busy busy, String text) {
        List<String> lines = new ArrayList<>(busy.output.add(text));
        lines.add(busy.output.unfinished());
        lines.reversed().stream()
                .map(Printable::line)
                .filter(line -> !line.isBlank())
                .findFirst()
                .ifPresent(line -> busy.lastLine = line.strip());
    }

    private void noticed(RunEvent.Notice notice) {
        String text = Printable.line(notice.text());
        Optional<Board.Busy> busy = board.busy(notice.step());
        if (busy.filter(step -> step.lastNotice.equals(text)).isEmpty()) {
            err.println(style.yellow(Printable.line(notice.address()) + ": " + text));
        }
        busy.ifPresent(step -> {
            step.lastNotice = text;
            step.lastLine = text;
        });
    }

    private List<String> hosts(int rows, int columns) {
        if (rows < 1) {
            return List.of();
        }
        int count = board.busy().size();
        // Where not all fit, those that have been busy longest are the ones to watch.
        List<Board.Busy> shown = board.busy().stream()
                .limit(count > rows ? rows - 1 : rows)
                .sorted(Comparator.comparing(busy -> StepLines.place(busy.step), HOST_ORDER))
                .toList();
        int placeWidth = widest(shown, StepLines::place, columns < NARROWEST_WITH_LABELS ? columns / 2 : columns / 3);
        int labelWidth = widest(shown, StepLines::label, columns / 3);
        List<String> lines = new ArrayList<>();
        for (Board.Busy busy : shown) {
            String label = columns < NARROWEST_WITH_LABELS ? "" : cell(StepLines.label(busy.step), labelWidth);
            String head = Printable.fit(
                    "  " + cell(StepLines.place(busy.step), placeWidth) + label + cell(board.elapsed(busy), TIME_WIDTH),
                    columns);
            lines.add(head + style.faint(Printable.fit(busy.lastLine, columns - Printable.width(head))));
        }
        if (count > shown.size()) {
            lines.add(style.faint(Printable.fit("  and " + (count - shown.size()) + " more", columns)));
        }
        return lines;
    }

    private String bar(String elapsed, int columns) {
        String counts =
                board.ended() + "/" + board.total() + " steps, " + board.busy().size() + " running"
                        + (board.failed() == 0 ? "" : ", " + board.failed() + " failed") + ", " + elapsed;
        int width = Math.min(WIDEST_BAR, columns - counts.length() - "[] ".length());
        if (width < 5) {
            return Printable.fit(counts, columns);
        }
        int filled = (int) ((long) width * board.ended() / Math.max(1, board.total()));
        String done = "#".repeat(filled);
        return "[" + (board.failed() == 0 ? style.green(done) : style.red(done))
                + style.faint("-".repeat(width - filled)) + "] " + counts;
    }

    private static int widest(List<Board.Busy> steps, Function<StepView, String> column, int most) {
        int widest = steps.stream()
                .mapToInt(busy -> Printable.width(column.apply(busy.step)))
                .max()
                .orElse(0);
        return Math.min(most, widest);
    }

    private static String cell(String text, int width) {
        return Printable.pad(Printable.fit(text, width), width) + "  ";
    }
}
