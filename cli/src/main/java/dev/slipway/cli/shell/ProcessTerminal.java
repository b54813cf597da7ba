package dev.slipway.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * This process's terminal. {@link System#console()} cannot serve: it says nothing of standard error, and on some JDKs
 * it exists even when every stream is redirected.
 */
final class ProcessTerminal implements Terminal {
    private static final int FILE_TYPE = 0170000;
    private static final int CHARACTER_DEVICE = 0020000;
    private static final Size USUAL = new Size(24, 80);

    private final Signals signals;
    private final AtomicBoolean watching = new AtomicBoolean();
    private volatile @Nullable Size size;

    ProcessTerminal(Signals signals) {
        this.signals = signals;
    }

    @Override
    public boolean attached(Channel channel) {
        try {
            Path stream = Path.of("/dev/fd/" + channel.descriptor);
            return ((int) Files.getAttribute(stream, "unix:mode") & FILE_TYPE) == CHARACTER_DEVICE
                    && !Files.getAttribute(stream, "unix:rdev")
                            .equals(Files.getAttribute(Path.of("/dev/null"), "unix:rdev"));
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException notUnix) {
            return false;
        }
    }

    @Override
    public Size size() {
        if (!watching.getAndSet(true)) {
            signals.subscribe("WINCH", () -> size = null);
        }
        Size known = size;
        if (known == null) {
            known = measure();
            size = known;
        }
        return known;
    }

    @Override
    public Optional<String> hidingInput(Supplier<Optional<String>> reader) {
        Thread restore = new Thread(() -> stty("stty echo"));
        Runtime.getRuntime().addShutdownHook(restore);
        stty("stty -echo");
        try {
            return reader.get();
        } finally {
            stty("stty echo");
            Runtime.getRuntime().removeShutdownHook(restore);
        }
    }

    private static Size measure() {
        Matcher answer = Pattern.compile("([1-9]\\d{0,4}) ([1-9]\\d{0,4})").matcher(stty("stty size <&2"));
        return answer.matches()
                ? new Size(Integer.parseInt(answer.group(1)), Integer.parseInt(answer.group(2)))
                : USUAL;
    }

    private static String stty(String command) {
        try {
            Process process = new ProcessBuilder("/bin/sh", "-c", command + " 2>/dev/null")
                    .redirectInput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try (InputStream output = process.getInputStream()) {
                return new String(output.readAllBytes(), UTF_8).strip();
            }
        } catch (IOException noShell) {
            return "";
        }
    }
}
