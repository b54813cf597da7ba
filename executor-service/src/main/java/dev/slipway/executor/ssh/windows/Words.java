package dev.slipway.executor.ssh.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.journal.Staging;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;

/** Users' text goes to a Windows host only as Base64, so no shell and no code page can change it. */
final class Words {
    /** Each request is one line, which the host holds in memory. */
    private static final int BYTES_IN_A_REQUEST = 3 << 14;

    private Words() {}

    static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    static String decode(String word) throws IOException {
        try {
            return new String(Base64.getDecoder().decode(word), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new IOException("the host's shell gave an answer that is not Base64", e);
        }
    }

    /** A request's argument, which may be empty. */
    static String quoted(String text) {
        return "'" + encode(text) + "'";
    }

    /** A line for {@code Read-Fields}. */
    static String field(String name, String value) {
        return name + " " + encode(value) + "\n";
    }

    /** Writes a file in the step's private stage. */
    static void put(Staging staging, String name, byte[] content)
            throws IOException, StoppedException, InterruptedException {
        int from = 0;
        do {
            byte[] part = Arrays.copyOfRange(content, from, Math.min(content.length, from + BYTES_IN_A_REQUEST));
            staging.request("sw_put " + name + " '" + Base64.getEncoder().encodeToString(part) + "'");
            from += part.length;
        } while (from < content.length);
    }

    /** Tells the wrapper what to do. */
    static void putOrder(Staging staging, String step, String kind, String fields)
            throws IOException, StoppedException, InterruptedException {
        put(staging, "order", (field("step", step) + field("kind", kind) + fields).getBytes(UTF_8));
    }
}
