package dev.slipway.cli.start;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.cli.local.Programs;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import dev.slipway.cli.tasks.ExitStatus;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** The machine's syslog, through the {@code logger} program, since Java cannot write to its datagram socket. */
final class SyslogPipe implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 5;

    private final Process logger;
    private final PrintWriter notices;
    private boolean broken;

    private SyslogPipe(Process logger, PrintWriter notices) {
        this.logger = logger;
        this.notices = notices;
    }

    static SyslogPipe open(Shell shell, String facility, String name) {
        Path program = Programs.findIn(shell.variable("PATH").orElse(""), "logger")
                .orElseThrow(() -> ExitStatus.BAD_CONFIGURATION.because(
                        "The syslog block needs the program logger, which is not on the PATH."));
        ProcessBuilder command = new ProcessBuilder(
                        program.toString(), "-t", name, "-p", facility.toLowerCase(Locale.ROOT) + ".notice")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().clear();
        command.environment().putAll(shell.environment());
        try {
            // Ctrl-C must not end it before the last lines.
            return new SyslogPipe(Programs.startDetached(command), shell.err());
        } catch (IOException e) {
            throw ExitStatus.BAD_CONFIGURATION.because(
                    "Cannot run " + program + " for the syslog block: " + Words.reason(e) + ".");
        }
    }

    /** Each line becomes a message. */
    synchronized void write(String lines) {
        if (broken) {
            return;
        }
        try {
            logger.getOutputStream().write(lines.getBytes(UTF_8));
            logger.getOutputStream().flush();
        } catch (IOException e) {
            broken = true;
            notices.println("Warning: the program logger has ended, so nothing more goes to syslog.");
        }
    }

    @Override
    public synchronized void close() {
        broken = true;
        try {
            logger.getOutputStream().close();
            logger.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (IOException ended) {
            // There is nothing left to wait for.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            logger.destroy();
        }
    }
}
