package dev.slipway.executor.output;

import dev.slipway.executor.output.MaskedStream.Piece;
import dev.slipway.executor.step.StepContext;
import java.util.ArrayDeque;
import java.util.Deque;

/** Reports a step's output: masked, live up to a limit, and past the limit only its end. */
public final class StepOutput {
    public static final long SMALLEST_LIMIT = 1024;

    private static final int LONGEST_ENDING = 1 << 20;
    private static final int LONGEST_SLICE = 1 << 15;
    private static final int ROOM_FOR_OMISSION = 80;

    private final StepContext context;
    private final MaskedStream stream;
    private final long limit;
    private final long endingLimit;
    private final int slice;
    private final Deque<Piece> ending = new ArrayDeque<>();
    private long endingSize;
    private long room;
    private long reported;
    private long trustedFrom;
    private boolean overflowing;
    private boolean atLineStart = true;

    /** {@code limit}: how many bytes of text may be stored for the step. */
    public StepOutput(StepContext context, long limit) {
        this.context = context;
        this.limit = limit;
        this.reported = context.outputOffset();
        this.stream = new MaskedStream(new Masker(context.secrets()), reported);
        this.endingLimit = Math.min(limit / 2, LONGEST_ENDING);
        this.slice = (int) Math.min(limit / 64, LONGEST_SLICE);
        this.room = limit - endingLimit - ROOM_FOR_OMISSION - reported;
    }

    /** The offset in the journal of the next byte to pass to {@link #accept}. */
    public long position() {
        return stream.received();
    }

    /** Whether the start has used its room, so that only the end is still of use. */
    public boolean overflowing() {
        return overflowing;
    }

    /** How many bytes at the start of a journal this or another executor may yet want. */
    public long wantedStart() {
        return limit + LONGEST_ENDING;
    }

    /** The same, at the journal's end. */
    public long wantedEnd() {
        return endingLimit + stream.longestSecret() + LONGEST_ENDING;
    }

    public void accept(byte[] bytes, int offset, int length) throws InterruptedException {
        for (int done = 0; done < length; done += slice) {
            take(stream.accept(bytes, offset + done, Math.min(slice, length - done)));
        }
    }

    /** Moves on to the part of a journal of this size that would be kept. */
    public void skipToEnding(long size) {
        long start = size - endingLimit - stream.longestSecret();
        if (start > position()) {
            ending.clear();
            endingSize = 0;
            stream.restartAt(start);
            // What comes first may be the second half of a secret.
            trustedFrom = start + stream.longestSecret();
        }
    }

    /** Reports what was held back, once the journal has been read to its end. */
    public void finish() throws InterruptedException {
        take(stream.finish());
        abandon();
    }

    /** Reports the end of what was read, but not a last few bytes that may be the start of a secret. */
    public void abandon() throws InterruptedException {
        long resume = ending.isEmpty() ? position() : ending.getFirst().start();
        if (overflowing && resume > reported) {
            String line = "[" + (resume - reported) + " bytes of output left out]\n";
            report(atLineStart ? line : "\n" + line, resume);
        }
        StringBuilder text = new StringBuilder();
        while (!ending.isEmpty()) {
            Piece piece = ending.removeFirst();
            text.append(piece.text());
            if (ending.isEmpty() || text.length() >= slice) {
                report(text.toString(), piece.end());
                text.setLength(0);
            }
        }
        endingSize = 0;
    }

    private void take(Piece piece) throws InterruptedException {
        if (piece.size() == 0 || piece.start() < trustedFrom) {
            return;
        }
        if (!overflowing && piece.size() <= room) {
            room -= piece.size();
            report(piece.text(), piece.end());
            return;
        }
        if (!overflowing) {
            overflowing = true;
            context.notice("The output has reached its limit. The step goes on, and its last output will follow.");
        }
        ending.addLast(piece);
        endingSize += piece.size();
        while (endingSize > endingLimit) {
            endingSize -= ending.removeFirst().size();
        }
    }

    private void report(String text, long nextOffset) throws InterruptedException {
        context.output(text, nextOffset);
        reported = nextOffset;
        atLineStart = text.endsWith("\n");
    }
}
