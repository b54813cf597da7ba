package dev.slipway.executor.ssh.journal;

import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads and ends the steps in a host's journal, through one shell. */
public final class Journal {
    private static final int BLOCK = 1 << 16;
    private static final int BLOCKS_AT_ONCE = 32;
    private static final Duration TERM_TO_KILL = Duration.ofSeconds(5);

    private final Shell shell;
    private final Watch watch;

    public Journal(Shell shell, Watch watch) {
        this.shell = shell;
        this.watch = watch;
    }

    public Entry look(String step, Sink output) throws IOException, StoppedException, InterruptedException {
        return entry("sw_look " + ShellText.quote(step), output);
    }

    /**
     * Looks, and has the output sent from the offset on, until {@link #unfollow}.
     *
     * @param eagerly even if there is none yet, which costs the host a process that a short step can do without
     */
    public Entry follow(String step, long offset, boolean eagerly, Sink output)
            throws IOException, StoppedException, InterruptedException {
        return entry("sw_look " + ShellText.quote(step) + " " + offset + (eagerly ? " eager" : ""), output);
    }

    public void unfollow(Sink output) throws IOException, StoppedException, InterruptedException {
        expect("ok", "sw_unfollow", output);
    }

    public Optional<Entry> awaitEnd(String step, Instant limit, Sink output)
            throws IOException, StoppedException, InterruptedException {
        return shell.awaitBell(step, output, watch, limit);
    }

    /** Reads a part of the output from the offset on, and returns whether there may be more. */
    public boolean read(String step, long offset, Sink output)
            throws IOException, StoppedException, InterruptedException {
        Skipping sink = new Skipping(offset % BLOCK, output);
        expect(
                "ok",
                "sw_read " + ShellText.quote(step) + " " + BLOCK + " " + offset / BLOCK + " " + BLOCKS_AT_ONCE,
                sink);
        return sink.seen == (long) BLOCK * BLOCKS_AT_ONCE;
    }

    public long outputSize(String step) throws IOException, StoppedException, InterruptedException {
        return expect("size", "sw_size " + ShellText.quote(step), new Remarks()).number(0, 10);
    }

    /** Lets the host free the room that the output takes between these many bytes at its start and its end. */
    public void trim(String step, long start, long end) throws IOException, StoppedException, InterruptedException {
        if (shell.isPosix()) {
            expect("ok", "sw_trim " + ShellText.quote(step) + " " + start + " " + end, new Remarks());
        }
    }

    /** Names a few of the programs that the step is waiting for, where the host can tell. */
    public List<String> running(String step, Sink output) throws IOException, StoppedException, InterruptedException {
        if (!shell.isPosix()) {
            return List.of();
        }
        return expect("running", "sw_running " + ShellText.quote(step), output).facts().stream()
                .filter(fact -> !fact.isEmpty())
                .map(fact -> fact.replaceFirst("^(\\d+):(.*)", "$2 (process $1)"))
                .toList();
    }

    /** Ends the step's processes, or bars it from starting. A step that has ended keeps its result. */
    public Entry stop(String step, Entry.Stop reason) throws IOException, StoppedException, InterruptedException {
        String name = ShellText.quote(step);
        long tenths = TERM_TO_KILL.toMillis() / 100;
        return entry("sw_stop " + name + " " + reason.word() + " " + tenths + "; sw_look " + name, new Remarks());
    }

    /** Removes the steps' scripts and output. Their markers stay. */
    public void clean(Collection<String> steps) throws IOException, StoppedException, InterruptedException {
        expect(
                "ok",
                "sw_clean " + steps.stream().map(ShellText::quote).collect(Collectors.joining(" ")),
                new Remarks());
    }

    private Entry entry(String request, Sink output) throws IOException, StoppedException, InterruptedException {
        return new Entry(expect("state", request, output).facts());
    }

    private Answer expect(String word, String request, Sink sink)
            throws IOException, StoppedException, InterruptedException {
        Answer answer = shell.ask(request, sink, watch);
        if (!answer.is(word)) {
            throw answer.unexpected();
        }
        return answer;
    }

    /** {@code dd} starts only at a whole block. */
    private static final class Skipping implements Sink {
        private final long unwanted;
        private final Sink next;
        private long seen;

        Skipping(long unwanted, Sink next) {
            this.unwanted = unwanted;
            this.next = next;
        }

        @Override
        public void accept(byte[] bytes, int offset, int length) throws InterruptedException {
            int skipped = Math.clamp(unwanted - seen, 0, length);
            seen += length;
            next.accept(bytes, offset + skipped, length - skipped);
        }
    }
}
