package dev.slipway.executor.ssh.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.Optional;

/** Separates a shell's answers from the output around them. An answer begins with a mark that output cannot guess. */
final class AnswerScanner {
    private static final int LONGEST_ANSWER = 1 << 20;

    private final String mark;
    private String pending = "";

    AnswerScanner(String token) {
        this.mark = "\001" + token;
    }

    void add(byte[] bytes) {
        pending += new String(bytes, ISO_8859_1);
    }

    /** Passes on the output that comes before the next answer, and returns that answer if all of it is here. */
    Optional<Answer> next(Sink sink) throws IOException, InterruptedException {
        int start = pending.indexOf(mark);
        pass(start >= 0 ? start : undecidedFrom(), sink);
        int end = start < 0 ? -1 : pending.indexOf('\n');
        if (end < 0) {
            if (pending.length() > LONGEST_ANSWER) {
                throw new IOException("the host's shell gave an answer with no end");
            }
            return Optional.empty();
        }
        Answer answer = Answer.parse(pending.substring(mark.length(), end));
        pending = pending.substring(end + 1);
        return Optional.of(answer);
    }

    private int undecidedFrom() {
        int last = pending.lastIndexOf(mark.charAt(0));
        return last >= 0 && mark.startsWith(pending.substring(last)) ? last : pending.length();
    }

    private void pass(int length, Sink sink) throws InterruptedException {
        if (length > 0) {
            byte[] output = pending.substring(0, length).getBytes(ISO_8859_1);
            pending = pending.substring(length);
            sink.accept(output, 0, length);
        }
    }
}
