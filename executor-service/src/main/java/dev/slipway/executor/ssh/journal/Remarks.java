package dev.slipway.executor.ssh.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** Keeps the start of what a host said about a failure. */
final class Remarks implements Sink {
    private static final int KEPT = 1024;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        kept.write(bytes, offset, Math.min(length, KEPT - kept.size()));
    }

    String text() {
        return oneLine(kept.toString(UTF_8));
    }

    static String oneLine(String text) {
        return text.replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    }
}
