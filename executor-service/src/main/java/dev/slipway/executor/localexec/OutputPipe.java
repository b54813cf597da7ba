package dev.slipway.executor.localexec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.slipway.contracts.crypto.Sealer;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/**
 * Carries a command's output to the executor, and outlives both.
 *
 * <p>The command writes to a named pipe, which a relay process reads. What the command leaves in the background keeps
 * the pipe open, so its end cannot mean the end of the step. The executor writes a marker into it instead, and stops
 * listening there. The relay then discards the rest, so a background process neither blocks nor dies of a closed pipe.
 */
final class OutputPipe implements AutoCloseable {
    private static final List<String> RELAY = List.of("/bin/sh", "-c", "cat; exec cat >/dev/null");
    private static final int READ_SIZE = 1 << 15;

    /** Its first byte is in no UTF-8 text, so text is never held back as a possible start of it. */
    private final String marker = "\u00ff" + HexFormat.of().formatHex(Sealer.randomBytes(16));

    private final Path directory;
    private final Process relay;
    private final OutputStream writeEnd;

    private OutputPipe(Path directory, Process relay, OutputStream writeEnd) {
        this.directory = directory;
        this.relay = relay;
        this.writeEnd = writeEnd;
    }

    static OutputPipe open() throws IOException, InterruptedException {
        Path directory = Files.createTempDirectory("slipway-pipe-");
        File pipe = pipeIn(directory).toFile();
        try {
            if (new ProcessBuilder("mkfifo", pipe.getPath()).start().waitFor() != 0) {
                throw new IOException("mkfifo cannot make a pipe in " + directory);
            }
            // Opening one end of a named pipe waits for the other, unless both are open already.
            RandomAccessFile bothEnds = new RandomAccessFile(pipe, "rw");
            try (bothEnds) {
                ProcessBuilder builder = Sessions.builder(RELAY)
                        .directory(new File("/"))
                        .redirectInput(pipe)
                        .redirectError(ProcessBuilder.Redirect.DISCARD);
                builder.environment().put("PATH", System.getenv().getOrDefault("PATH", "/usr/bin:/bin"));
                return new OutputPipe(directory, builder.start(), new FileOutputStream(pipe, true));
            }
        } catch (IOException | InterruptedException e) {
            unlink(directory);
            throw e;
        }
    }

    /** Starts the command, with its output and its errors going here. */
    Process start(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(pipeIn(directory).toFile()))
                .start();
        unlink(directory);
        return process;
    }

    /** Says that the command has ended. It blocks while the pipe is full. */
    void markEnd() throws IOException {
        writeEnd.write(marker.getBytes(ISO_8859_1));
    }

    /** Passes on the output up to the marker. */
    void drainTo(RunningCommand.Sink sink) throws IOException, InterruptedException {
        byte[] buffer = new byte[READ_SIZE];
        int held = 0;
        try (InputStream output = relay.getInputStream()) {
            for (int count; (count = output.read(buffer, held, buffer.length - held)) >= 0; ) {
                String text = new String(buffer, 0, held + count, ISO_8859_1);
                int found = text.indexOf(marker);
                int end = found >= 0 ? found : possibleStart(text);
                sink.accept(buffer, 0, end);
                if (found >= 0) {
                    return;
                }
                held = text.length() - end;
                System.arraycopy(buffer, end, buffer, 0, held);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (writeEnd) {
            unlink(directory);
        }
    }

    private int possibleStart(String text) {
        int start = text.lastIndexOf(marker.charAt(0));
        return start >= 0 && marker.regionMatches(0, text, start, text.length() - start) ? start : text.length();
    }

    private static Path pipeIn(Path directory) {
        return directory.resolve("output");
    }

    private static void unlink(Path directory) {
        pipeIn(directory).toFile().delete();
        directory.toFile().delete();
    }
}
